package dev.fermata.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Caller;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoUsersTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            demo-admin,       admin,     ,         ADMIN,   default
            demo-requester,   requester, ,         STARTER, default
            demo-manager,     manager,   managers, STARTER, default
            demo-finance-1,   finance-1, finance,  ,        default
            demo-finance-2,   finance-2, finance,  ,        default
            demo-finance-3,   finance-3, finance,  ,        default
            demo-other-admin, admin,     ,         ADMIN,   other
            """)
    void eachTokenStandsForItsDocumentedCaller(String token, String user, String group, Role role, String tenant) {
        Actor member = group == null ? Actor.of(user) : Actor.of(user).withGroups(group);

        assertThat(DemoUsers.authenticator().authenticate(token))
                .contains(Caller.of(tenant, role == null ? member : member.withRole(role)));
    }

    @Test
    void theDirectoryKnowsEachTenantsOwnGroups() throws Exception {
        assertThat(DemoUsers.directory().membersOf("default", "finance"))
                .containsExactlyInAnyOrder("finance-1", "finance-2", "finance-3");
        assertThat(DemoUsers.directory().groupsOf("default", "manager")).containsExactly("managers");
        assertThat(DemoUsers.directory().membersOf("other", "finance")).isEmpty();
        assertThat(DemoUsers.directory().groupsOf("other", "manager")).isEmpty();
    }

    @Test
    void theManagerDoesNotReviewTheirOwnExpenses() {
        assertThat(DemoUsers.managerOf("requester")).isEqualTo("manager");
        assertThat(DemoUsers.managerOf("manager")).isEqualTo("admin");
    }
}
