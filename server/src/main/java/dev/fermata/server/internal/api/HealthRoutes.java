package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.Fermata;
import dev.fermata.Health;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Router;
import java.util.List;
import java.util.Map;

/** For load balancers and supervisors. */
final class HealthRoutes {
    private record HealthView(String status) {}

    private record ReadyView(String status, List<String> warnings) {}

    private HealthRoutes() {}

    static void addTo(Router router, Fermata fermata) {
        router.describedIn("health.yaml");
        router.getOpenly(
                "/health/live",
                context -> fermata.isLive()
                        ? Reply.ok(new HealthView("live"))
                        : Problem.UNAVAILABLE.reply(text("rest.notLive")));
        router.getOpenly(
                "/health/ready",
                context -> router.serverState().isClosing() ? notReady(List.of("shutdown")) : ready(fermata.health()));
    }

    /** The route needs no token, so the reply names the failing parts and gives no details. */
    private static Reply ready(Health health) {
        List<String> parts = health.problems().keySet().stream().sorted().toList();
        return parts.isEmpty()
                ? Reply.ok(new ReadyView(
                        "ready", health.warnings().keySet().stream().sorted().toList()))
                : notReady(parts);
    }

    private static Reply notReady(List<String> parts) {
        return Problem.UNAVAILABLE.reply(text("rest.notReady", String.join(", ", parts)), Map.of("parts", parts));
    }
}
