package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that reads the configuration, and may start a database or an engine for as long as it runs. */
abstract class LocalCommand implements Callable<Integer> {
    @Mixin
    final ConfigOption configOption = new ConfigOption();

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec command;

    abstract ExitCode run(Config config, ProcessContext process, RunningServices runningServices)
            throws InterruptedException;

    @Override
    public Integer call() throws InterruptedException {
        Config config = configOption.read();
        try (RunningServices runningServices = new RunningServices()) {
            return run(config, ProcessContext.of(command), runningServices).code();
        }
    }
}
