package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.Exit;
import dev.fermata.cli.internal.terminal.Surroundings;
import picocli.CommandLine.Command;

@Command(name = "migrate", description = "Creates the schema or brings it up to date.")
final class MigrateCommand extends LocalCommand {
    @Override
    Exit run(Config config, Surroundings process, Running running) {
        running.sharedStore(config.database(), process.directory()).migrate();
        process.out().println("Up to date: " + config.database().describe(process.directory()));
        return Exit.DONE;
    }
}
