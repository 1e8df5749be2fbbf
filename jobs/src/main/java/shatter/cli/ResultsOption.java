package shatter.cli;

import picocli.CommandLine.Option;

final class ResultsOption {
    @Option(
            names = "--results",
            paramLabel = "DIR",
            description = "The results folder, or any Hadoop path (default: results).")
    String location = "results";
}
