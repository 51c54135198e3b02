package dev.fermata.postgres.store;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Databases that were created with another encoding or collation. */
class DatabaseRequirementsTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @ParameterizedTest
    @ValueSource(strings = {"WIN1252", "SQL_ASCII"})
    void aDatabaseThatIsNotUtf8IsRefused(String encoding) {
        String name = instances.database.schema();
        instances.database.execute("create database " + name + " template template0 encoding '" + encoding
                + "' locale_provider libc locale 'C'");
        instances.closeLater(() -> instances.database.execute("drop database " + name + " with (force)"));
        PostgresStore store =
                instances.store(instances.database.jdbcUrl().replaceFirst("/[^/?]*\\?", "/" + name + "?"));

        assertThatThrownBy(store::migrate)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(encoding, "ENCODING 'UTF8'");
        assertThatThrownBy(() -> instances.start(instances.builder(store))).hasMessageContaining(encoding);
    }

    @Test
    void aSearchIgnoresCaseInTheSameWayUnderEveryCollation() {
        // A prepared statement would not survive the change of collation.
        Fermata fermata = instances.start(
                instances.builder(instances.store(instances.database.jdbcUrl() + "&prepareThreshold=0")));
        for (String title : List.of("INVOICE", "İZİN", "ışık", "ÄRGER", "ΟΔΟΣ", "100% [a_b]\\", "𐐀")) {
            fermata.approvals().request(ApprovalRequest.of(title, Assignees.user("mia"), ofHours(1)));
        }
        List<String> collations = instances.database.column(
                String.class, "select collname from pg_collation where collname in ('default', 'C', 'tr-x-icu')");

        for (String collation : collations) {
            instances.database.execute("alter table suspension alter title type text collate \"" + collation + "\"");

            assertThat(search(fermata, "invoice")).as(collation).containsExactly("INVOICE");
            assertThat(search(fermata, "izin")).as(collation).containsExactly("İZİN");
            assertThat(search(fermata, "IŞIK")).as(collation).containsExactly("ışık");
            assertThat(search(fermata, "ärg")).as(collation).containsExactly("ÄRGER");
            assertThat(search(fermata, "οδος")).as(collation).containsExactly("ΟΔΟΣ");
            assertThat(search(fermata, "𐐨")).as(collation).containsExactly("𐐀");
            assertThat(search(fermata, "% [A_B]\\")).as(collation).containsExactly("100% [a_b]\\");
            assertThat(search(fermata, "in_oice")).as(collation).isEmpty();
        }
        assertThat(collations).contains("C");
    }

    private static List<String> search(Fermata fermata, String text) {
        return fermata
                .suspensions()
                .inbox(InboxQuery.of(Actor.of("mia")).withText(text), PageRequest.first())
                .items()
                .stream()
                .map(Suspension::title)
                .toList();
    }
}
