package dev.fermata.cli.internal;

import dev.fermata.Fermata;
import dev.fermata.cli.internal.config.BindingConfig;
import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.config.ForwardConfig;
import dev.fermata.cli.internal.config.ScheduleConfig;
import dev.fermata.cli.internal.config.WorkflowJars;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.Output;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.json.Json;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Checks the configuration and loads the jars, without connecting to anything.")
final class CheckCommand extends LocalCommand {
    private record Summary(
            String database,
            String listensOn,
            String workflows,
            List<String> schedules,
            List<String> bindings,
            List<String> forwards,
            List<String> notifies) {}

    @Mixin
    final Output output = new Output();

    @Override
    ExitCode run(Config config, ProcessContext process, RunningServices services) {
        WorkflowJars workflows = services.start(() -> WorkflowJars.load(config.jars()), WorkflowJars::close);
        // A store connects only when its engine starts, and this one never does.
        config.applyTo(Fermata.builder(config.database().store(() -> "jdbc:postgresql:unused")), workflows);
        output.object(Json.of(new Summary(
                config.database().describe(process.directory()),
                config.http().toString(),
                workflows.toString(),
                config.schedules().stream().map(ScheduleConfig::describe).toList(),
                config.bindings().stream().map(BindingConfig::describe).toList(),
                config.forwards().stream().map(ForwardConfig::name).toList(),
                config.describeNotifications())));
        return ExitCode.DONE;
    }
}
