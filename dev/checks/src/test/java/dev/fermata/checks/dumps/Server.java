package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.ADMIN;
import static dev.fermata.checks.dumps.DumpInstance.DAN;
import static dev.fermata.checks.dumps.DumpInstance.FINN;
import static dev.fermata.checks.dumps.DumpInstance.INITIATOR;
import static dev.fermata.checks.dumps.DumpInstance.LEA;
import static dev.fermata.checks.dumps.DumpInstance.MIA;
import static dev.fermata.checks.dumps.DumpInstance.eventually;
import static dev.fermata.identity.Assignees.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.google.common.net.InetAddresses;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Role;
import dev.fermata.server.ApiTokens;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.server.MailSettings;
import dev.fermata.server.NewApiToken;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspensions;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** API tokens, a link that has been mailed, and unsent mail of each kind. */
final class Server implements DumpCase {
    private static final String SECRET = "this secret only seals the link in the dumps";
    private static final Pattern LINK = Pattern.compile("/link/[\\w-]+");

    @Override
    public String name() {
        return "server";
    }

    @Override
    public void prepare(DumpInstance instance) throws Exception {
        ApiTokens tokens = ApiTokens.of(instance.fermata);
        NewApiToken lost = tokens.create(Caller.of(Tenant.DEFAULT, DAN), "Lost");
        tokens.revoke(Tenant.DEFAULT, lost.token().id());
        instance.notes.put("revoked-token", lost.secret());
        NewApiToken kept = tokens.create(Caller.of("acme", MIA.withRole(Role.STARTER)), "Laptop", ofDays(20));
        instance.notes.put("token", kept.secret());

        try (FermataServer server = server(instance).demoMailbox().start()) {
            instance.fermata
                    .approvals()
                    .request(ApprovalRequest.of("Mailed", user("finn"), ofDays(1))
                            .withKey("mailed"));
            eventually(() -> assertThat(get(server, "/mailbox")).containsPattern(LINK));
            instance.notes.put(
                    "link",
                    LINK.matcher(get(server, "/mailbox"))
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group());
        }

        // It never answers, so nothing is sent.
        ServerSocket smtp = new ServerSocket(0, 50, InetAddresses.forString("127.0.0.1"));
        MailSettings mail =
                MailSettings.smtp("127.0.0.1", "approvals@example.com").withPort(smtp.getLocalPort());
        instance.closeLater(server(instance).mail(mail).start());
        instance.closeLater(smtp);
        causeEachKindOfMail(instance);
    }

    private static void causeEachKindOfMail(DumpInstance instance) {
        Suspensions suspensions = instance.fermata.suspensions();
        Level both =
                Level.of(user("mia").and(user("finn")), Expiry.after(ofDays(1))).withQuorum(Quorum.all());
        UUID id = instance.fermata
                .approvals()
                .request(ApprovalRequest.of("Unmailed", both)
                        .withPayload(Map.of("amount", 1))
                        .withRules(ApprovalRules.none().withEditable("amount"))
                        .withKey("unmailed"))
                .value()
                .suspension()
                .id();
        suspensions.approve(id, MIA);
        instance.decide(
                DecisionRequest.approve(id).withEdits(Map.of("amount", 2)).withComment("Now two."), FINN);
        suspensions.addVoters(id, ADMIN, user("lea"), "It is legal's too.");
        suspensions.delegate(id, LEA, "ivy", "Over to you.");
        UUID withdrawn = instance.fermata
                .approvals()
                .request(ApprovalRequest.of("Withdrawn", user("mia"), ofDays(1))
                        .withInitiator(INITIATOR)
                        .withKey("withdrawn"))
                .value()
                .id();
        instance.fermata.executions().cancel(withdrawn, ADMIN, "Asked twice.");
        eventually(() -> assertThat(instance.database.count(
                        "select count(*) from mail where execution_id = ? and recipient = 'ivy'", withdrawn))
                .isOne());
    }

    @Override
    public void resume(DumpInstance instance) throws Exception {
        ApiTokens tokens = ApiTokens.of(instance.fermata);
        assertThat(tokens.authenticate(instance.notes.get("token")))
                .contains(Caller.of("acme", MIA.withRole(Role.STARTER)));
        assertThat(tokens.authenticate(instance.notes.get("revoked-token"))).isEmpty();

        try (FermataServer server = server(instance).demoMailbox().start()) {
            assertThat(get(server, instance.notes.get("link"))).contains("Mailed", "Approve");
            eventually(() -> assertThat(get(server, "/mailbox")).contains("Now two.", "Over to you.", "Withdrawn"));
            eventually(() -> assertThat(instance.database.column(String.class, "select data from mail"))
                    .isEmpty());
        }
        instance.approve("mailed", FINN);
        instance.approve("unmailed", MIA);
        instance.approve("unmailed", INITIATOR);
    }

    @Override
    public void verify(DumpInstance instance) {
        assertThat(ApiTokens.of(instance.fermata).authenticate(instance.notes.get("token")))
                .isEmpty();
        instance.assertEnded("mailed", "approved");
        instance.assertEnded("unmailed", "approved");
        instance.assertEnded("withdrawn", "cancelled");
    }

    private static FermataServer.Builder server(DumpInstance instance) {
        return FermataServer.builder(instance.fermata, ApiTokens.of(instance.fermata))
                .port(0)
                .secret(SECRET);
    }

    private static String get(FermataServer server, String path) throws IOException {
        return Resources.toString(server.uri().resolve(path).toURL(), UTF_8);
    }
}
