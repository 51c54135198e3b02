package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Payments.HOUR;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.suspension.ActionResult.Status.ACCEPTED;
import static dev.fermata.suspension.ActionResult.Status.ALREADY_DECIDED;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.identity.Role;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However someone is spelt, and whichever way they come in, they are excluded as one person and count as one. */
class OnePersonTest {
    private static final Instances INSTANCES = new Instances();
    private static final Actor MIA = Actor.of("mia").withGroups("finance");
    private static final Actor BOSS = MIA.withRole(Role.ADMIN);
    private static final Actor FRED = Actor.of("fred").withGroups("finance");
    private static Fermata fermata;

    @BeforeAll
    static void start() {
        Directory listed = Directory.of(Map.of("finance", List.of("mia"), "sales", List.of("sam")));
        fermata = INSTANCES.start(INSTANCES.builder().directory(new Directory() {
            @Override
            public Set<String> groupsOf(String tenant, String user) throws Exception {
                return listed.groupsOf(tenant, user);
            }

            @Override
            public Set<String> membersOf(String tenant, String group) throws Exception {
                return listed.membersOf(tenant, group);
            }

            @Override
            public boolean listsAllMembersOf(String tenant, String group) {
                return false;
            }
        }));
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    private final Tenant tenant = fermata.tenant(UUID.randomUUID().toString());

    @ParameterizedTest
    @CsvSource({
        "mia@example.com, Mia@Example.com",
        "'mia ', mia",
        "mia, '\u00a0mia'",
        "mia, mia\u200b",
        "zo\u00eb, ZOE\u0308",
        "mia, \uff4d\uff49\uff41",
        "stra\u00dfe, STRASSE",
        "irmak, \u0130RMAK",
        "\u0131rmak, IRMAK"
    })
    void twoSpellingsAreExcludedTogetherAndCountOnce(String one, String other) {
        Actor respelt = Actor.of(other).withGroups("finance");
        UUID excluding =
                open(request(Quorum.anyOne()).withRules(ApprovalRules.none().excluding(user(one))));
        assertThat(inbox(respelt)).isEmpty();
        assertExcluded(() -> tenant.suspensions().approve(excluding, respelt, null));

        UUID counting = open(request(Quorum.of(2)));
        tenant.suspensions().approve(counting, Actor.of(one).withGroups("finance"), null);
        assertThat(inbox(respelt)).isEmpty();
        assertThat(tenant.suspensions().approve(counting, respelt, null).status())
                .isEqualTo(ALREADY_DECIDED);
        assertThat(tenant.suspensions().get(counting).status()).isEqualTo(SuspensionStatus.PENDING);
    }

    @Test
    void aGrantStaysExact() {
        UUID named = open(ApprovalRequest.of("Pay", user("mia").and(group("legal")), HOUR));

        assertThatThrownBy(() ->
                        tenant.suspensions().approve(named, Actor.of("Mia").withGroups("Legal"), null))
                .isExactlyInstanceOf(NotAllowedException.class);
    }

    @Test
    void twoSpellingsOfOneNameCannotMeetAQuorumAndAreOneOfAll() {
        Level both = Level.of(user("mia").and(user("Mia")), Expiry.after(HOUR));
        assertThatThrownBy(() -> open(ApprovalRequest.of("Pay", both.withQuorum(Quorum.of(2)))))
                .isInstanceOf(InvalidInputException.class);

        UUID all = open(ApprovalRequest.of("Pay", both.withQuorum(Quorum.all())));
        assertThat(tenant.suspensions().approve(all, MIA, null).suspension().status())
                .isEqualTo(SuspensionStatus.APPROVED);
    }

    @Test
    void aRemovedVoterStaysOutInAnySpelling() {
        UUID id = open(request(Quorum.anyOne()));
        tenant.suspensions().removeVoters(id, ADMIN, user("Mia"), "Conflict of interest");

        assertThatThrownBy(() -> tenant.suspensions().approve(id, MIA, null)).isInstanceOf(NotAllowedException.class);
    }

    @Test
    void theInitiatorHasNoVoteThroughAGroupADelegationASubstitutionOrAnOverride() {
        UUID id = open(request(Quorum.anyOne()).withInitiator(Actor.of("MIA")));
        assertThat(inbox(MIA)).isEmpty();
        assertExcluded(() -> tenant.suspensions().approve(id, MIA, null));
        assertExcluded(() -> tenant.suspensions().claim(id, MIA, HOUR));
        assertExcluded(() -> tenant.suspensions().delegate(id, MIA, "friend", null));
        assertExcluded(
                () -> tenant.suspensions().decide(DecisionRequest.approve(id).asOverride(), BOSS));
        assertThatThrownBy(() -> tenant.suspensions().delegate(id, FRED, "mia", null))
                .hasMessageContaining("cannot be the delegate");

        UUID lead = open(ApprovalRequest.of("Pay", user("lead"), HOUR).withInitiator(MIA));
        standIn("lead", "mia");
        assertThat(inbox(MIA)).isEmpty();
        assertExcluded(() -> tenant.suspensions().approve(lead, MIA, null));

        assertThat(tenant.suspensions().approve(id, FRED, null).status()).isEqualTo(ACCEPTED);
    }

    @Test
    void anInitiatorWhoIsAnAdminCanChangeTheVotersButNotToHerOwnAdvantage() {
        Level both = Level.of(user("ann").and(user("bob")), Expiry.after(HOUR)).withQuorum(Quorum.all());
        UUID id = open(ApprovalRequest.of("Pay", both)
                .withTimeoutBehavior(TimeoutBehavior.AUTO_APPROVE)
                .withInitiator(BOSS));
        tenant.suspensions().approve(id, Actor.of("ann"), null);

        assertExcluded(() -> tenant.suspensions().reassign(id, BOSS, user("Mia"), "Quicker"));
        assertExcluded(() -> tenant.suspensions().removeVoters(id, BOSS, user("bob"), "Quicker"));
        assertExcluded(() -> tenant.suspensions().reschedule(id, BOSS, Expiry.after(ofSeconds(1)), "Quicker"));
        assertThat(tenant.suspensions().addVoters(id, BOSS, user("cy"), "Safer").status())
                .isEqualTo(ACCEPTED);
    }

    @Test
    void theInitiatorVotesWhereSheIsAskedByName() {
        UUID id = open(ApprovalRequest.of("Pay", user("mia"), HOUR).withInitiator(MIA));

        assertThat(inbox(MIA)).containsExactly(id);
        assertThat(tenant.suspensions().approve(id, MIA, null).status()).isEqualTo(ACCEPTED);
    }

    @Test
    void theInitiatorVotesLikeAnyoneWhereTheRulesAllowIt() {
        UUID id = open(request(Quorum.anyOne())
                .withInitiator(MIA)
                .withRules(ApprovalRules.none().allowingInitiator()));

        assertThat(tenant.suspensions().approve(id, MIA, null).status()).isEqualTo(ACCEPTED);
        assertThatThrownBy(() -> ApprovalRules.none().allowingInitiator().excludingInitiator())
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aGroupsExclusionAppliesToWhoeverMightBeInIt() {
        ApprovalRequest excluding = ApprovalRequest.of("Pay", user("ann"), HOUR)
                .withRules(ApprovalRules.none().excluding(group("sales")));
        UUID id = open(excluding);
        Actor unknown = Actor.of("ann").withUnknownGroups();
        standIn("ann", "fred");

        assertThat(inbox(unknown)).isEmpty();
        assertThatThrownBy(() -> tenant.suspensions().approve(id, unknown, null))
                .isInstanceOf(ExcludedException.class)
                .hasMessageContaining("which groups they are in");
        assertExcluded(() -> tenant.suspensions().approve(id, Actor.of("ann").withGroups("Sales"), null));
        assertThat(inbox(FRED)).isEmpty();
        assertThatThrownBy(() -> tenant.suspensions().approve(id, FRED, null))
                .hasMessageContaining("cannot tell whether that person is in it");

        assertThat(tenant.suspensions()
                        .approve(open(ApprovalRequest.of("Pay", user("ann"), HOUR)), unknown, null)
                        .status())
                .isEqualTo(ACCEPTED);
        assertThat(tenant.suspensions().approve(id, Actor.of("ann"), null).status())
                .isEqualTo(ACCEPTED);
    }

    @Test
    void aPartialListSettlesNeitherAllNorACountNorThatNobodyIsLeft() {
        assertThat(List.of(Quorum.all(), Quorum.of(1).toleratingRejections()))
                .allSatisfy(fixed ->
                        assertThatThrownBy(() -> open(request(fixed))).hasMessageContaining("lists only some"));

        UUID id = open(request(Quorum.of(2)).withInitiator(MIA));
        tenant.suspensions().approve(id, FRED, null);
        assertThat(tenant.suspensions()
                        .approve(id, Reviews.FINANCE, null)
                        .suspension()
                        .status())
                .isEqualTo(SuspensionStatus.APPROVED);
    }

    private void standIn(String absent, String substitute) {
        tenant.substitutions()
                .name(
                        Actor.of(absent),
                        absent,
                        substitute,
                        null,
                        INSTANCES.database.now().plus(HOUR));
    }

    private static ApprovalRequest request(Quorum quorum) {
        return ApprovalRequest.of(
                "Pay", Level.of(group("finance"), Expiry.after(HOUR)).withQuorum(quorum));
    }

    private UUID open(ApprovalRequest request) {
        return tenant.approvals().request(request).value().suspension().id();
    }

    private List<UUID> inbox(Actor actor) {
        return tenant.suspensions().inbox(InboxQuery.of(actor), PageRequest.first()).items().stream()
                .map(Suspension::id)
                .toList();
    }

    private static void assertExcluded(Runnable action) {
        assertThatThrownBy(action::run).isInstanceOf(ExcludedException.class);
    }
}
