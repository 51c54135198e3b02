package dev.fermata.samples.demo;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.json.Json;
import dev.fermata.samples.access.AccessRequest;
import dev.fermata.samples.access.AccessWorkflow;
import dev.fermata.samples.access.Production;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A request for access that is short enough to watch it being revoked. */
final class Accesses implements DemoSample {
    private static final AccessRequest REQUEST = new AccessRequest("orders-db", 1, "Look into order 8841");

    /** The demo has no system to let anyone into. Its events show when it would. */
    private static final class Nowhere implements Production {
        @Override
        public void grant(UUID ticket, String engineer, String system) {}

        @Override
        public void revoke(UUID ticket) {}
    }

    @Override
    public void register(FermataBuilder builder) {
        builder.register(AccessWorkflow.define(new Nowhere(), DemoUsers::managerOf));
    }

    @Override
    public List<Hint> seed(Fermata fermata) {
        StartRequest request =
                StartRequest.fromInput("production-access", Json.of(REQUEST), DemoUsers.REQUESTER.actor());
        ExampleSeeder.firstUsable(
                "access",
                key -> Optional.of(
                                fermata.executions().start(request.withKey(key)).value())
                        .filter(Accesses::isUndecided));
        return List.of();
    }

    private static boolean isUndecided(Execution access) {
        return !access.status().hasEnded() && access.node().equals("review");
    }
}
