package dev.bloomery.cli;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks a subcommand, runs it, and turns any failure into one line and exit status 2. */
@Command(
    name = "bloomery",
    synopsisSubcommandLabel = "COMMAND",
    description = "Builds and checks Bloom filters, with one exact key a line.",
    footer = {
      "",
      "Examples:",
      "  bloomery build words.txt -o words.bloom",
      "  bloomery check words.bloom ada grace",
      "",
      "Run 'bloomery COMMAND --help' for a command's options."
    })
public final class Main {

  static final int ERROR = 2;

  private static final List<String> HELP = List.of("-h", "--help");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    // No option is a date or a JDBC type, and loading picocli's converters for them is slow.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.exit(run(Streams.standard(), args));
  }

  static int run(Streams streams, String... args) {
    int status = 0;
    try {
      status = dispatch(streams, args);
      streams.out().flush();
      return status;
    } catch (Output.ClosedPipeException e) {
      return status;
    } catch (Throwable e) { // An uncaught Error would exit with 1, which means "no match".
      streams.report(Secrets.hide(Failures.describe(e), args));
      return ERROR;
    }
  }

  private static int dispatch(Streams streams, String[] args) throws IOException {
    ParseResult parsed = parse(args);
    CommandLine chosen =
        (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec().commandLine();
    if (parsed.isVersionHelpRequested()) {
      streams.out().println("bloomery " + Main.class.getPackage().getImplementationVersion());
      return 0;
    }
    if (chosen.getCommand() instanceof Subcommand command
        && !chosen.isUsageHelpRequested()
        && !parsed.isUsageHelpRequested()) {
      return command.run(streams);
    }
    // picocli reads -hello as -h and more, and then drops its errors. The status would be 0.
    if (chosen.isUsageHelpRequested() && Collections.disjoint(List.of(args), HELP)) {
      throw new ParameterException(
          chosen, "Unknown option: put -- before a key or a file that starts with a dash");
    }
    streams.out().println(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
    return args.length == 0 ? ERROR : 0;
  }

  private static ParseResult parse(String[] args) {
    Map<String, Class<? extends Subcommand>> commands = commands();
    if (args.length > 0 && !args[0].startsWith("-")) {
      if (!commands.containsKey(args[0])) {
        throw new IllegalArgumentException(
            "there is no command '%s': the choices are %s"
                .formatted(args[0], String.join(", ", commands.keySet())));
      }
      // Reading each command's annotations takes a good part of a short run.
      commands = Map.of(args[0], commands.get(args[0]));
    }
    CommandLine parser = new CommandLine(new Main());
    commands.forEach(parser::addSubcommand);
    return parser
        .setExpandAtFiles(false) // A key may start with @.
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26)
        .parseArgs(args);
  }

  private static Map<String, Class<? extends Subcommand>> commands() {
    Map<String, Class<? extends Subcommand>> commands = new LinkedHashMap<>();
    commands.put("build", Build.class);
    commands.put("check", Check.class);
    commands.put("add", Add.class);
    commands.put("remove", Remove.class);
    commands.put("merge", Merge.class);
    commands.put("publish", Publish.class);
    commands.put("download", Download.class);
    commands.put("info", Info.class);
    commands.put("plan", Plan.class);
    commands.put("measure", Measure.class);
    commands.put("plugins", ListPlugins.class);
    return commands;
  }
}
