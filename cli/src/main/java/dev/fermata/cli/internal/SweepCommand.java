package dev.fermata.cli.internal;

import dev.fermata.Fermata;
import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.Output;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.json.Json;
import dev.fermata.suspension.SweepResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "sweep", description = "Expires every tenant's overdue suspensions once, for an outside scheduler.")
final class SweepCommand extends LocalCommand {
    private record Counts(int expired, int failed) {}

    @Mixin
    final Output output = new Output();

    @Override
    ExitCode run(Config config, ProcessContext process, RunningServices services) {
        Fermata fermata = services.idleEngine(config, process.directory(), config::applyRetentionTo);
        SweepResult result = fermata.sweep();
        fermata.purge();
        output.object(Json.of(new Counts(result.expired(), result.failed())));
        return result.failed() == 0 ? ExitCode.DONE : ExitCode.FAILED;
    }
}
