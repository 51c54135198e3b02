package dev.fermata.server;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.evidence.Evidence;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.Workflows;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspensions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvidenceRoutesTest extends ApiTest {
    private static final String ALL = "/evidence/decisions?from=2000-01-01T00:00:00Z&until=3000-01-01T00:00:00Z";
    private static final Actor ADMIN = Actor.of("admin").withRole(Role.ADMIN);
    private static final Level TWO =
            Level.of(group("board"), Expiry.after(ofHours(1))).withQuorum(Quorum.of(2));

    private final Tenant engine = server.fermata().tenant(tenant);
    private final Suspensions suspensions = engine.suspensions();

    @Test
    void onlyAnAdminOfTheTenantMayExport() {
        Response approval = requestApproval();
        manager.post(suspensionOf(approval) + "/approve").expect(200);
        String execution = "/evidence/executions/" + approval.text("/id");

        assertThat(admin.get(ALL).expect(200).items("actor")).containsExactly("manager");
        assertThat(admin.get(execution).expect(200).text("/items/0/decisions/0/initiator"))
                .isEqualTo("requester");
        for (String path : List.of(ALL, execution)) {
            requester.get(path).expectProblem(403, "forbidden", "export evidence");
            manager.get(path).expectProblem(403, "forbidden");
        }
        assertThat(otherAdmin.get(ALL).expect(200).items("actor")).isEmpty();
        assertThat(otherAdmin.get(execution).expectProblem(404, "not-found").header("Content-Disposition"))
                .isEmpty();
    }

    @Test
    void theApiAndBothExportsShowATimeoutsDecisionWithNoPerson() throws IOException {
        Response approval = requestApproval("\"onTimeout\": \"autoReject\"");
        expire();

        JsonNode told = admin.get(suspensionOf(approval)).json("/decisions/0");
        JsonNode exported = admin.get(ALL).json("/items/0");

        assertThat(describe(exported, "actor", "verdict", "cause", "status", "counts"))
                .isEqualTo("null rejected timeout expired true");
        for (String field : List.of("actor", "verdict", "cause", "comment", "at")) {
            assertThat(exported.get(field)).isEqualTo(told.get(field));
        }
        assertThat(admin.get("/evidence/executions/" + approval.text("/id")).json("/items/0/decisions/0"))
                .isEqualTo(exported);
        assertThat(csv().get(0)).containsEntry("actor", "").containsEntry("cause", "timeout");
    }

    @Test
    void eachDecisionShowsWhatItSawAndForWhomItWasMade() {
        UUID id = ask(ApprovalRequest.of("Refund", TWO)
                .withPayload(Map.of("amount", 480))
                .withRules(ApprovalRules.none().withEditable("amount")));
        suspensions.approve(id, clerk("ann"), "Fine");
        String edited = suspensions
                .decide(DecisionRequest.approve(id).withEdits(Map.of("amount", 120)), clerk("bob"))
                .suspension()
                .payloadDigest();
        suspensions.delegate(id, clerk("ann"), "eve", null);
        suspensions.decide(DecisionRequest.approve(id).withPayloadDigest(edited), Actor.of("eve"));

        assertThat(decisions("actor", "onBehalfOf", "comment", "payload", "edits", "counts"))
                .containsExactly(
                        "ann null Fine {\"amount\":480} null false",
                        "bob null null {\"amount\":480} {\"amount\":120} true",
                        "eve ann null {\"amount\":120} null true");
        assertThat(admin.get(ALL).text("/items/2/payloadDigest")).isEqualTo(edited);
    }

    @Test
    void eachDecisionShowsWhoWasAskedAtItsTime() {
        UUID id = ask(ApprovalRequest.of("Refund", TWO));
        suspensions.approve(id, clerk("ann"));
        suspensions.reassign(id, ADMIN, user("cy").and(user("di")), "Audit");
        suspensions.approve(id, Actor.of("cy"));
        suspensions.addVoters(id, ADMIN, user("ann"), "Cleared");
        suspensions.approve(id, clerk("ann"));

        assertThat(decisions("actor", "ask", "counts"))
                .containsExactly(
                        "ann {\"users\":[],\"groups\":[\"board\"]} false",
                        "cy {\"users\":[\"cy\",\"di\"],\"groups\":[]} true",
                        "ann {\"users\":[\""
                                + String.join(
                                        "\",\"",
                                        suspensions.get(id).ask().orElseThrow().users()) + "\"],\"groups\":[]} true");
    }

    @Test
    void aChangeOfVotersThatCompletesTheQuorumIsADecisionButNoVote() {
        UUID id = ask(ApprovalRequest.of(
                "Refund",
                Level.of(user("admin").and(user("bob")), Expiry.after(ofHours(1)))
                        .withQuorum(Quorum.all())));
        suspensions.approve(id, ADMIN);
        suspensions.removeVoters(id, ADMIN, user("bob"), "Has left");

        assertThat(decisions("actor", "verdict", "cause", "comment", "counts"))
                .containsExactly("admin approved person null true", "admin approved votersChanged Has left false");
    }

    @Test
    void aVoteOutlivesAnEscalationOnlyIfTheNextLevelKeepsIt() {
        suspensions.approve(ask(ApprovalRequest.of("Kept", TWO).withEscalation(TWO.keepingVotes())), clerk("ann"));
        suspensions.approve(ask(ApprovalRequest.of("Dropped", TWO).withEscalation(TWO)), clerk("ann"));
        expire();

        assertThat(decisions("title", "counts")).containsExactly("Kept true", "Dropped false");
    }

    @Test
    void anExecutionsExportHoldsItsChildren() {
        Workflows.MENDED.addAll(List.of("axle", "wheel"));
        String path = start("assembly", "{\"names\": [\"axle\", \"wheel\"]}");
        String id = awaitStatus(path, "completed").text("/id");

        Response export = admin.get("/evidence" + path).expect(200);

        assertThat(export.json("/items"))
                .extracting(item -> describe(item.get("execution"), "workflow", "parentId"))
                .containsExactly("assembly null", "fragile " + id, "fragile " + id);
        assertThat(export.json("/items/0/history"))
                .isEqualTo(admin.get(path + "/history").json("/items"));
    }

    @Test
    void aPeriodIncludesItsStartAndNotItsEnd() {
        Instant at = suspensions
                .approve(ask(simple("Refund")), clerk("ann"))
                .suspension()
                .decisions()
                .get(0)
                .at();
        String period = "/evidence/decisions?from=%s&until=%s";

        assertThat(admin.get(period.formatted(at, at.plusSeconds(1))).items("actor"))
                .containsExactly("ann");
        assertThat(admin.get(period.formatted(at.minusSeconds(1), at)).items("actor"))
                .isEmpty();
        admin.get(period.formatted(at, at)).expectProblem(422, "invalid-input", "from must be before until");
        admin.get("/evidence/decisions?from=" + at).expectProblem(422, "invalid-input", "until");
        admin.get(ALL + "&format=xls").expectProblem(422, "invalid-input", "format");
    }

    @Test
    void noCellIsAFormulaAndOtherTextComesBackAsItWas() throws IOException {
        List<String> formulas = List.of("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "＝1");
        String prose = "Grüße, \"Ann\"\r\n1+1=2 😀";
        Stream.concat(formulas.stream(), Stream.of(prose))
                .forEach(comment -> suspensions.approve(ask(simple("=title")), clerk("@ann"), comment));

        List<Map<String, String>> rows = csv();

        assertThat(rows)
                .extracting(row -> row.get("comment"))
                .isEqualTo(Stream.concat(formulas.stream().map(text -> "'" + text), Stream.of(prose))
                        .toList());
        assertThat(rows.get(0)).containsEntry("title", "'=title").containsEntry("actor", "'@ann");
        assertThat(admin.get(ALL).items("comment")).containsAll(formulas).contains(prose);
    }

    @Test
    void anExportOfSeveralPagesIsWholeOrCutOff() throws IOException {
        List<String> titles = IntStream.range(0, 7).mapToObj(i -> "Refund " + i).toList();
        List<UUID> ids = titles.stream()
                .map(title -> ask(simple(title).withPayload("x".repeat(1_000_000))))
                .toList();
        ids.forEach(id -> suspensions.approve(id, clerk("ann")));
        ByteArrayOutputStream inJava = new ByteArrayOutputStream();
        engine.evidence().exportDecisions(Instant.EPOCH, server.database().now(), Evidence.Format.JSON, inJava);

        Response whole = admin.get(ALL);
        assertThat(whole.items("title")).isEqualTo(titles);
        assertThat(whole.body().equals(inJava.toString(UTF_8))).isTrue();

        server.database().execute("update decision set verdict = 'damaged' where suspension_id = ?", ids.get(6));
        assertThatThrownBy(() -> admin.get(ALL + "&format=csv")).hasCauseInstanceOf(IOException.class);
    }

    private static ApprovalRequest simple(String title) {
        return ApprovalRequest.of(title, group("board"), ofHours(1));
    }

    private static Actor clerk(String name) {
        return Actor.of(name).withGroups("board");
    }

    private UUID ask(ApprovalRequest request) {
        return engine.approvals().request(request).value().suspension().id();
    }

    private void expire() {
        server.database().advanceClock(ofHours(1));
        suspensions.sweep();
    }

    private List<String> decisions(String... fields) {
        return admin.get(ALL)
                .expect(200)
                .json("/items")
                .valueStream()
                .map(item -> describe(item, fields))
                .toList();
    }

    private static String describe(JsonNode item, String... fields) {
        return String.join(
                " ",
                Stream.of(fields)
                        .map(item::required)
                        .map(value -> value.isTextual() ? value.asText() : value.toString())
                        .toList());
    }

    private List<Map<String, String>> csv() throws IOException {
        Response file = admin.get(ALL + "&format=CSV").expect(200);
        assertThat(file.header("Content-Disposition")).contains("attachment; filename=\"decisions.csv\"");
        assertThat(file.body()).startsWith("\uFEFF\"at\",").endsWith("\r\n");
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(file.body().substring(1))
                .readAll();
    }
}
