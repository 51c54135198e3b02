package dev.fermata.postgres.approval;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.identity.Substitution;
import dev.fermata.identity.SubstitutionStatus;
import dev.fermata.internal.approval.ballot.RepresentedUser;
import dev.fermata.internal.approval.ballot.RepresentedUser.Link;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SubstituteTest {
    private static final Actor ADMIN = Actor.of("admin").withRole(Role.ADMIN);

    @RegisterExtension
    final Instances instances = new Instances();

    private final Fermata fermata = instances.start();
    private final Storage storage =
            instances.closeLater(((StorageFactory) instances.store()).open(Instances.AWAIT_TIMEOUT));
    private final Instant today = instances.database.now();

    @Test
    void aSubstituteStandsInAlongTheChainUntilItsEarliestEnd() {
        name("ann", "bob", 0, 9);
        name("abe", "bob", 0, 2);
        fermata.substitutions().name(Actor.of("bob"), "bob", "cy", null, day(5));
        name("zoe", "cy", 0, 7);
        name("later", "cy", 1, 7);
        Link bob = new Link("bob", "bob");

        assertThat(storage.substitutions().representedBy(Tenant.DEFAULT, "cy"))
                .containsExactly(
                        new RepresentedUser("bob", List.of(bob), day(5)),
                        new RepresentedUser("zoe", List.of(new Link("zoe", "admin")), day(7)),
                        new RepresentedUser("abe", List.of(bob, new Link("abe", "admin")), day(2)),
                        new RepresentedUser("ann", List.of(bob, new Link("ann", "admin")), day(5)));
        assertThat(standsInFor("bob")).containsExactly("abe", "ann");
        assertThat(standsInFor("ann")).isEmpty();
        assertThat(storage.substitutions().representedBy("other", "cy")).isEmpty();
    }

    @Test
    void theDatabasesClockBeginsAndEndsThePeriod() {
        Substitution named = name("ann", "bob", 1, 2);
        assertThat(named.status()).isEqualTo(SubstitutionStatus.UPCOMING);
        assertThat(standsInFor("bob")).isEmpty();

        instances.database.advanceClock(ofDays(1));
        assertThat(fermata.substitutions().get(named.id(), ADMIN).status()).isEqualTo(SubstitutionStatus.ACTIVE);
        assertThat(standsInFor("bob")).containsExactly("ann");

        instances.database.advanceClock(ofDays(1));
        assertThat(fermata.substitutions().end(named.id(), ADMIN).status()).isEqualTo(SubstitutionStatus.EXPIRED);
        assertThat(standsInFor("bob")).isEmpty();
    }

    @Test
    void endingBreaksTheChainFreesThePeriodAndKeepsTheRecord() {
        name("ann", "bob", 0, 5);
        Substitution middle = name("bob", "cy", 0, 5);

        Substitution ended = fermata.substitutions().end(middle.id(), Actor.of("bob"));

        assertThat(standsInFor("cy")).isEmpty();
        assertThat(ended.namedBy()).isEqualTo("admin");
        assertThat(ended.until()).isEqualTo(day(5));
        assertThat(ended.endedBy()).contains("bob");
        assertThat(ended.endedAt().orElseThrow()).isAfter(ended.namedAt());
        assertThat(name("bob", "cy", 0, 5).id()).isNotEqualTo(middle.id());
        assertThat(all(fermata)).hasSize(3);
    }

    @Test
    void aPeriodIsNeverBackdatedAndNamingItAgainChangesNothing() {
        Substitution named = name("ann", "bob", -3, 5);

        assertThat(named.from()).isEqualTo(named.namedAt()).isAfter(today);
        assertThat(name("ann", "bob", -3, 5).id()).isEqualTo(named.id());
    }

    @Test
    void oneselfAnImpossiblePeriodAndASecondSubstituteAreRefused() {
        name("ann", "bob", 2, 4);

        assertRefused(() -> name("ann", "ann", 5, 6), "own substitute");
        assertRefused(() -> name("ann", "cy", 6, 5), "end after it begins");
        assertRefused(() -> name("ann", "cy", 5, 5), "end after it begins");
        assertRefused(() -> name("ann", "cy", -2, -1), "in the past");
        assertRefused(() -> name("ann", "cy", 3, 5), "already has the substitute \"bob\"");
        assertRefused(() -> name("ann", "bob", 1, 4), "already has the substitute \"bob\"");
        name("ann", "cy", 4, 5);
        name("ann", "cy", 1, 2);
        assertThat(all(fermata)).hasSize(3);
    }

    @Test
    void aCycleIsRefusedOnlyIfAllItsPeriodsShareAMoment() {
        name("ann", "bob", 1, 4);
        name("bob", "cy", 3, 6);

        assertRefused(
                () -> name("cy", "ann", 0, 9),
                day(3) + " the substitutes would form a cycle: \"cy\" -> \"ann\" -> \"bob\" -> \"cy\"");
        name("cy", "ann", 0, 3);
        name("cy", "ann", 4, 9);
        assertThat(all(fermata)).hasSize(4);
    }

    @Test
    void ofTwoInstancesThatCloseACycleBetweenStrangersOneIsRefused() throws SQLException {
        name("ann", "bob", 0, 5);
        name("cy", "di", 0, 5);
        Fermata second = instances.start();
        Connection first = instances.transaction();
        fermata.joining(first).substitutions().name(ADMIN, "bob", "cy", null, day(5));

        CompletableFuture<?> rival =
                instances.inBackground(() -> second.substitutions().name(ADMIN, "di", "ann", null, day(5)));
        instances.database.awaitBlockedBy(first);
        assertThat(second.tenant("other")
                        .substitutions()
                        .name(ADMIN, "di", "ann", null, day(5))
                        .isNew())
                .isTrue();
        first.commit();

        assertThatThrownBy(rival::join)
                .hasCauseInstanceOf(InvalidInputException.class)
                .hasMessageContaining("cycle");
        assertThat(standsInFor("di")).containsExactly("cy", "bob", "ann");
    }

    @Test
    void namingAndEndingFallWithAJoinedTransaction() throws SQLException {
        Substitution before = name("ann", "bob", 0, 5);
        Connection connection = instances.transaction();
        Tenant joined = fermata.joining(connection);

        joined.substitutions().end(before.id(), ADMIN);
        joined.substitutions().name(ADMIN, "ann", "cy", null, day(5));
        assertRefused(() -> joined.substitutions().name(ADMIN, "cy", "ann", null, day(5)), "cycle");

        assertThat(all(joined)).hasSize(2);
        assertThat(storage.substitutions(storage.join(connection)).representedBy(Tenant.DEFAULT, "cy"))
                .hasSize(1);
        connection.rollback();
        assertThat(standsInFor("cy")).isEmpty();
        assertThat(standsInFor("bob")).containsExactly("ann");
    }

    @Test
    void aChainHasAtMostFiveLinksWhereverItGrows() {
        for (int i = 0; i < 5; i++) {
            name("p" + i, "p" + (i + 1), 0, 5);
        }
        name("a", "b", 0, 5);

        assertThat(standsInFor("p5")).containsExactly("p4", "p3", "p2", "p1", "p0");
        assertRefused(() -> name("p5", "x", 0, 9), "chain of 6");
        assertRefused(() -> name("x", "p0", 0, 9), "chain of 6");
        assertRefused(() -> name("b", "p1", 0, 9), "chain of 6");
        assertRefused(() -> name("p5", "p0", 0, 9), "cycle");
        name("b", "p2", 0, 9);
    }

    @Test
    void nobodyStandsInForMoreThanAHundredAtOnce() {
        name("lead", "boss", 0, 5);
        for (int i = 0; i < 98; i++) {
            name("p" + i, i % 2 == 0 ? "lead" : "boss", 0, 5);
        }
        name("a", "b", 0, 5);

        assertRefused(() -> name("b", "lead", 0, 9), "\"boss\" would stand in for 101 people");
        name("c", "lead", 0, 9);
        name("b", "lead", 5, 9);
        assertThat(standsInFor("boss")).hasSize(100);
    }

    @Test
    void aPersonHasAtMostAHundredOpenSubstitutions() {
        for (int i = 0; i < 100; i++) {
            name("ann", "bob", i, i + 1);
        }

        assertRefused(() -> name("ann", "bob", 100, 101), "100 active or upcoming");
        instances.database.advanceClock(ofDays(1));
        name("ann", "bob", 100, 101);
    }

    private Instant day(int number) {
        return today.plus(ofDays(number));
    }

    private Substitution name(String absent, String substitute, int from, int until) {
        return fermata.substitutions()
                .name(ADMIN, absent, substitute, day(from), day(until))
                .value();
    }

    private List<String> standsInFor(String user) {
        return storage.substitutions().representedBy(Tenant.DEFAULT, user).stream()
                .map(RepresentedUser::absent)
                .toList();
    }

    private static List<Substitution> all(Tenant tenant) {
        return tenant.substitutions().list(ADMIN, PageRequest.first()).items();
    }

    private static void assertRefused(ThrowingCallable call, String phrase) {
        assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContaining(phrase);
    }
}
