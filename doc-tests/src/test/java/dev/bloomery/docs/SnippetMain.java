package dev.bloomery.docs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.bloomery.conformance.FilterConformance;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashStrategy;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Runs a page's classes, in a JVM of its own so that the page's plugins are the installed ones. It
 * takes the folder of the classes, then their names.
 */
final class SnippetMain {

  private SnippetMain() {}

  public static void main(String[] args) {
    try {
      List<Class<?>> classes = new ArrayList<>();
      for (String name : List.of(args).subList(1, args.length)) {
        classes.add(Class.forName(name, false, SnippetMain.class.getClassLoader()));
        register(classes.get(classes.size() - 1), Path.of(args[0]));
      }
      for (Class<?> type : classes) {
        runMain(type);
        runTests(type);
      }
      System.exit(0);
    } catch (Throwable e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static void register(Class<?> type, Path classes) throws IOException {
    for (Class<?> service : List.of(HashStrategy.class, FilterProvider.class)) {
      if (service.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
        Path folder = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(folder.resolve(service.getName()), type.getName() + "\n", CREATE, APPEND);
      }
    }
  }

  private static void runMain(Class<?> type) {
    ReflectionSupport.findMethod(type, "main", String[].class)
        .ifPresent(main -> ReflectionSupport.invokeMethod(main, null, (Object) new String[0]));
  }

  private static void runTests(Class<?> type) {
    if (ReflectionSupport.findMethods(
            type,
            method -> AnnotationSupport.isAnnotated(method, Testable.class),
            HierarchyTraversalMode.TOP_DOWN)
        .isEmpty()) {
      return;
    }
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(type))
                .filters(quickTests(type))
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    if (summary.getTestsFoundCount() == 0 && !Modifier.isAbstract(type.getModifiers())) {
      throw new AssertionError(type.getName() + " has no test that JUnit runs");
    }
    if (summary.getTotalFailureCount() > 0) {
      throw new AssertionError(
          type.getName()
              + " fails "
              + summary.getFailures().get(0).getTestIdentifier().getDisplayName(),
          summary.getFailures().get(0).getException());
    }
  }

  /** The filter kit takes long, and its first rule shows that the class is wired up. */
  private static PostDiscoveryFilter quickTests(Class<?> type) {
    boolean all = !FilterConformance.class.isAssignableFrom(type);
    return test -> FilterResult.includedIf(all || test.getDisplayName().startsWith("f01"));
  }
}
