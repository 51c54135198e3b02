package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.BreakingChanges;
import dev.fermata.server.internal.http.Limit;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.testsupport.Releases;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a release has promised to clients, bookmarks and mailboxes still holds. */
class CompatibilityTest extends ApiTest {
    private static final String EXECUTION = "/components/schemas/Execution";
    private static final String LIST = "/paths/~1api~1v1~1executions/get";
    private static final String START_BODY =
            "/paths/~1api~1v1~1executions/post/requestBody/content/application~1json/schema";

    private final JsonNode document =
            server.anonymous().atRoot().get("/openapi.json").json("");

    @Test
    void theDocumentKeepsThePromisesOfEveryRelease() throws IOException {
        // For the tools of .ci/openapi/run.
        Files.writeString(Path.of("target/openapi.json"), document.toString());
        Releases.frozen("openapi.json", document.toPrettyString())
                .forEach((version, frozen) -> assertThat(BreakingChanges.between(frozen, document.toString()))
                        .as("what breaks a client of %s", version)
                        .isEmpty());
    }

    @Test
    void noOperationProblemLimitOrPageIsGone() throws IOException {
        List<String> names = new ArrayList<>();
        document.findValuesAsText("operationId").forEach(id -> names.add("operation " + id));
        Stream.of(Problem.values()).forEach(problem -> names.add("problem " + problem.status() + " " + problem.code()));
        Stream.of(Limit.values()).forEach(limit -> names.add("limit " + EnumNames.of(limit)));
        try (FermataServer another = server.startAnother()) {
            another.pages.routes().stream()
                    .filter(page -> page.method().equals(HandlerType.GET)
                            && !page.path().startsWith("/assets/"))
                    .forEach(page -> names.add("page " + page.path()));
        }

        assertThat(Releases.namesLost(names)).isEmpty();
    }

    @Test
    void aLinkThatTheFirstReleaseMailedStillOpens() {
        LinkToken linkToken = LinkToken.open(
                        Sealer.of("the secret of a server that sent mail"),
                        "sqxEKtflixTJ2yJM2qxAxI9pjPnefVOduJqaBdbYxOW8Sv9_Ma3uYwsSzI696Fb6Ky-9CPKdyjEIgFJ7"
                                + "toz01DO9gk4JLNYZ1g2rQ8iMLE8jcN_x2SWdaghRK_EvotJGfL8X4RpuND7p5JV2vIms4pKowsM8VYHF"
                                + "Mthm0i_5Y5y4Hvo4wgevvl_A9fN8Bw4gik716wnwHbFx1hLfpzeleTuKg5RaJG6SEIA")
                .orElseThrow();

        assertThat(linkToken.tenant()).isEqualTo("acme");
        assertThat(linkToken.user()).isEqualTo("mia");
        assertThat(linkToken.suspension()).isEqualTo(UUID.fromString("019b54a0-7c31-7e08-b1aa-52d0c7f96e13"));
        assertThat(linkToken.wasSentTo("mia@example.com")).isTrue();
    }

    @Test
    void theCheckRefusesARemovedRoute() {
        assertThat(breachesAfter(later ->
                        later.withObject("/paths/~1api~1v1~1executions").remove("get")))
                .containsExactly("GET /api/v1/executions: removed");
    }

    @Test
    void theCheckRefusesARemovedFieldOfAResponseOrARequest() {
        assertThat(breachesAfter(later -> {
                    later.withObject(EXECUTION + "/properties").remove("slot");
                    later.withArray(EXECUTION + "/required")
                            .removeIf(name -> name.asText().equals("slot"));
                    later.withObject(START_BODY + "/properties").remove("key");
                }))
                .contains(
                        "GET /api/v1/executions: lost the fields [slot]",
                        "POST /api/v1/executions: lost the fields [key]");
    }

    @Test
    void theCheckRefusesANewRequiredParameter() {
        assertThat(breachesAfter(later -> addParameter(later, true)))
                .containsExactly("GET /api/v1/executions: incompatible ChangedParameters");
    }

    @Test
    void theCheckRefusesARenamedValue() {
        assertThat(breachesAfter(later -> statuses(later).set(0, "busy")))
                .contains("POST /api/v1/executions: lost the values [running]");
    }

    @Test
    void theCheckAllowsANewFieldValueAndOptionalParameter() {
        assertThat(breachesAfter(later -> {
                    later.withObject(EXECUTION + "/properties/priority").put("type", "integer");
                    later.withArray(EXECUTION + "/required").add("priority");
                    statuses(later).add("paused");
                    addParameter(later, false);
                }))
                .isEmpty();
    }

    /** One path is enough to try the check, and is quick. */
    private List<String> breachesAfter(Consumer<ObjectNode> change) {
        ObjectNode earlier = document.deepCopy();
        earlier.withObject("/paths").retain("/api/v1/executions");
        ObjectNode later = earlier.deepCopy();
        change.accept(later);
        return BreakingChanges.between(earlier.toString(), later.toString());
    }

    private static ArrayNode statuses(ObjectNode document) {
        return document.withArray("/components/schemas/ExecutionStatus/enum");
    }

    private static void addParameter(ObjectNode document, boolean required) {
        document.withArray(LIST + "/parameters")
                .addObject()
                .put("name", "region")
                .put("in", "query")
                .put("required", required)
                .putObject("schema")
                .put("type", "string");
    }
}
