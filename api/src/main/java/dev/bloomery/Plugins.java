package dev.bloomery;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** The plugins of one kind, by name. A broken or doubled plugin doesn't hide the others. */
final class Plugins<P> {

  /** An iterator that can't get past an unreadable jar fails for ever. */
  private static final int MAX_PROBLEMS = 100;

  private final String specKey;
  private final Function<P, String> nameOf;
  private final SortedMap<String, P> usable = new TreeMap<>();
  private final Map<String, String> clashes = new TreeMap<>();
  private final List<String> broken = new ArrayList<>();

  private Plugins(String specKey, Function<P, String> nameOf) {
    this.specKey = specKey;
    this.nameOf = nameOf;
  }

  static <P> Plugins<P> none(String specKey, Function<P, String> nameOf) {
    return new Plugins<>(specKey, nameOf);
  }

  /** Returns these plugins and all that a loader finds. */
  Plugins<P> with(ServiceLoader<P> loader) {
    Plugins<P> result = copy();
    Iterator<P> found = loader.iterator();
    while (result.broken.size() < MAX_PROBLEMS) {
      try {
        if (!found.hasNext()) {
          break;
        }
        result.register(found.next());
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        result.broken.add(e.getCause() == null ? e.toString() : e + ": " + e.getCause());
      }
    }
    return result;
  }

  /** Returns these plugins and one more, which replaces an instance of its own class. */
  Plugins<P> with(P plugin) {
    Plugins<P> result = copy();
    result.register(plugin);
    String clash = result.clashes.get(nameOf.apply(plugin));
    if (clash != null) {
      throw new IllegalArgumentException(clash);
    }
    return result;
  }

  P named(String name) {
    P plugin = usable.get(name);
    if (plugin != null) {
      return plugin;
    }
    if (clashes.containsKey(name)) {
      throw new IllegalArgumentException(clashes.get(name));
    }
    throw new IllegalArgumentException(
        ("%s=%s was not found: the choices are %s. Is its dependency missing, or was a shaded jar"
                + " built without merging META-INF/services?%s")
            .formatted(
                specKey,
                name,
                usable.keySet(),
                broken.isEmpty() ? "" : " These failed to load: " + String.join("; ", broken)));
  }

  SortedMap<String, P> byName() {
    return Collections.unmodifiableSortedMap(usable);
  }

  List<String> problems() {
    List<String> problems = new ArrayList<>(clashes.values());
    problems.addAll(broken);
    return problems;
  }

  private void register(P plugin) {
    String name = nameOf.apply(plugin);
    if (name == null || name.isBlank()) {
      throw new IllegalArgumentException(plugin.getClass().getName() + " has no name");
    }
    if (clashes.containsKey(name)) {
      return;
    }
    P earlier = usable.put(name, plugin);
    if (earlier != null && earlier.getClass() != plugin.getClass()) {
      usable.remove(name);
      clashes.put(
          name,
          "%s=%s is claimed by both %s and %s: remove or rename one"
              .formatted(specKey, name, earlier.getClass().getName(), plugin.getClass().getName()));
    }
  }

  private Plugins<P> copy() {
    Plugins<P> copy = new Plugins<>(specKey, nameOf);
    copy.usable.putAll(usable);
    copy.clashes.putAll(clashes);
    copy.broken.addAll(broken);
    return copy;
  }
}
