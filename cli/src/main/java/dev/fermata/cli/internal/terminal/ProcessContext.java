package dev.fermata.cli.internal.terminal;

import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** The process that a command runs in. */
public record ProcessContext(
        Map<String, String> variables, Path directory, InputStream in, PrintWriter out, PrintWriter err) {
    /** The root command, which subcommands ask. */
    public interface Holder {
        ProcessContext surroundings();
    }

    public static ProcessContext of(CommandSpec command) {
        return ((Holder) command.root().userObject()).surroundings();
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
