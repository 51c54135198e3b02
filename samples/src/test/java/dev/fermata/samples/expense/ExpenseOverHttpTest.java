package dev.fermata.samples.expense;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.json.Json;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.suspension.Verdict;
import dev.fermata.testsupport.Http;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpenseOverHttpTest extends ExpenseStories {
    private FermataServer server;

    @BeforeEach
    void startServer() {
        Map<String, Caller> callers = Stream.of(SUBMITTER, MANAGER, FINANCE)
                .collect(toMap(Actor::id, actor -> Caller.of(Tenant.DEFAULT, actor)));
        server = FermataServer.builder(kit.fermata(), Authenticator.ofTokens(callers))
                .port(0)
                .start();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"kind": "meals", "description": "Tea", "amount": 90, "manager": "sam"} | "manager" is not known
            {"kind": "yacht", "description": "Tea", "amount": 90}                   | must be one of
            {"description": "Tea", "amount": 90}                                    | kind must be
            {"kind": "meals", "description": "a\\u0000b", "amount": 90}             | description must be one line
            {"kind": "meals", "description": "Tea"}                                 | amount must be above 0
            {"kind": "meals", "description": "Tea", "amount": -1}                   | amount must be above 0
            {"kind": "meals", "description": "Tea", "amount": 1e999}                | at most 1000000
            {"kind": "meals", "description": "Tea", "amount": 0.001}                | whole cents
            """)
    void aWrongClaimIsRefusedWithTheRuleThatItBroke(String input, String rule) {
        assertThat(start(SUBMITTER, input).expect(422).get("detail").asText()).contains(rule);
    }

    @Test
    void onlyStartersMaySubmit() {
        start(FINANCE, "{\"kind\": \"meals\", \"description\": \"Tea\", \"amount\": 3}")
                .expect(403);
    }

    @Override
    UUID submit(Claim claim) {
        return idOf(start(SUBMITTER, Json.of(claim).toString()).expect(201));
    }

    @Override
    Optional<Question> inbox(Actor reviewer, UUID expense) {
        JsonNode items = as(reviewer)
                .get("/suspensions?status=pending&executionId=" + expense)
                .get("items");
        return Optional.ofNullable(items.get(0)).map(item -> Json.of(item).as(Question.class));
    }

    @Override
    boolean decide(Question question, Actor reviewer, Verdict verdict, String comment) {
        String path = "/suspensions/" + question.id() + (verdict == Verdict.APPROVED ? "/approve" : "/reject");
        Http.Answer answer =
                as(reviewer).post(path, Json.of(Map.of("comment", comment)).toString());
        if (answer.status() == 200) {
            return true;
        }
        assertThat(answer.expect(409).get("code").asText()).isEqualTo("too-late");
        return false;
    }

    @Override
    End read(UUID expense) {
        JsonNode ended = as(SUBMITTER).get("/executions/" + expense);
        return new End(
                ended.get("outcome").textValue(),
                ended.at("/error/code").textValue(),
                Json.of(ended.get("state")).as(Expense.class));
    }

    private Http.Answer start(Actor caller, String input) {
        return as(caller).post("/executions", "{\"workflow\": \"expense\", \"input\": " + input + "}");
    }

    private Http as(Actor caller) {
        return new Http(server.uri(), caller.id());
    }

    private static UUID idOf(JsonNode resource) {
        return UUID.fromString(resource.get("id").asText());
    }
}
