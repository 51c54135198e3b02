package dev.fermata.cli.internal;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.config.HttpConfig;
import dev.fermata.cli.internal.config.WorkflowJars;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.server.FermataServer;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the engine and the server until Ctrl-C or SIGTERM.")
final class ServeCommand extends LocalCommand {
    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "Where to listen, instead of http.host; 127.0.0.1 by default.")
    private @Nullable String host;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port, instead of http.port; 8080 by default, any free one for 0.")
    private @Nullable Integer port;

    @Option(
            names = "--jar",
            paramLabel = "PATH",
            description = "A jar of workflows, or a folder of them, besides those configured.")
    private List<Path> jars = new ArrayList<>();

    @Override
    ExitCode run(Config config, ProcessContext process, RunningServices services) throws InterruptedException {
        HttpConfig http = config.http().overriddenBy(host, port);
        List<Path> allJars = Stream.concat(config.jars().stream(), jars.stream().map(process.directory()::resolve))
                .toList();
        WorkflowJars workflows = services.start(() -> WorkflowJars.load(allJars), WorkflowJars::close);
        // The engine's threads inherit it, and users' libraries look for their resources there.
        Thread.currentThread().setContextClassLoader(workflows.classLoader());

        FermataBuilder builder = Fermata.builder(services.ownStore(config.database(), process.directory()));
        config.applyTo(builder, workflows);
        Fermata fermata = services.start(builder::start, Fermata::close);
        FermataServer server = services.start(() -> config.server(fermata, http).start(), FermataServer::close);

        PrintWriter out = process.out();
        out.println("Database: " + config.database().describe(process.directory()));
        out.println("Workflows: " + workflows);
        if (!http.isLoopback()) {
            process.err().println("It speaks plain HTTP beyond this machine. Put a proxy with TLS in front of it.");
        }
        out.println("For a token, run: fermata token create USER --role admin");
        out.println("Fermata is ready at " + server.uri());
        services.awaitStop();
        return ExitCode.DONE;
    }
}
