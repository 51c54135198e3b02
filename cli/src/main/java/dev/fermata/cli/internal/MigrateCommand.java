package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import picocli.CommandLine.Command;

@Command(name = "migrate", description = "Creates the schema or brings it up to date.")
final class MigrateCommand extends LocalCommand {
    @Override
    ExitCode run(Config config, ProcessContext process, RunningServices services) {
        services.sharedStore(config.database(), process.directory()).migrate();
        process.out().println("Up to date: " + config.database().describe(process.directory()));
        return ExitCode.DONE;
    }
}
