package dev.fermata.cli.internal.client;

import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.Output;
import dev.fermata.json.Json;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that calls the server and prints the response. */
abstract class ClientCommand implements Callable<Integer> {
    @Mixin
    final ApiClient client = new ApiClient();

    @Mixin
    final Output output = new Output();

    abstract ApiClient.Response request() throws IOException;

    void print(Json result) {
        output.object(result);
    }

    @Override
    public Integer call() throws IOException {
        ApiClient.Response response = request();
        if (response.exit() == ExitCode.DONE) {
            print(response.body());
        } else {
            output.error(response.body());
        }
        return response.exit().code();
    }
}
