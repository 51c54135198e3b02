package dev.fermata.cli.internal.client;

import dev.fermata.cli.internal.terminal.Output;
import dev.fermata.json.Json;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** One call to the server, whose answer is printed. */
abstract class ClientCommand implements Callable<Integer> {
    @Mixin
    final ApiClient remote = new ApiClient();

    @Mixin
    final Output output = new Output();

    abstract ApiClient.Response ask() throws IOException;

    void print(Json result) {
        output.object(result);
    }

    @Override
    public Integer call() throws IOException {
        return ask().print(output, this::print);
    }
}
