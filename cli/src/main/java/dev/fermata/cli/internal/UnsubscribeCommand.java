package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "unsubscribe",
        description = "Stops keeping events for a listener, a forward, a webhook or mail, and deletes them.")
final class UnsubscribeCommand extends LocalCommand {
    @Parameters(paramLabel = "NAME", description = "The subscription, such as fermata:mail or fermata:webhook:erp.")
    private String name = "";

    @Override
    ExitCode run(Config config, ProcessContext process, RunningServices services) {
        if (!services.idleEngine(config, process.directory()).unsubscribe(name)) {
            throw new NotFoundException("subscription", Text.quote(name));
        }
        return ExitCode.DONE;
    }
}
