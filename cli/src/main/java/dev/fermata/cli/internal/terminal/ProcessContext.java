package dev.fermata.cli.internal.terminal;

import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** The environment, working directory and streams of a command, which tests replace. */
public record ProcessContext(
        Map<String, String> variables, Path directory, InputStream in, PrintWriter out, PrintWriter err) {
    /** Implemented by the root command, so that subcommands can reach the context. */
    public interface Holder {
        ProcessContext processContext();
    }

    public static ProcessContext of(CommandSpec command) {
        return ((Holder) command.root().userObject()).processContext();
    }

    /** A blank variable counts as not set. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    @Override
    public String toString() {
        return "a process in " + directory;
    }
}
