package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.queue.MessageQuery;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.internal.api.ApiRoutes;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A new filter of a query fails here until its route takes it and it filters, or it is listed as left out. */
class QueryFiltersTest extends ApiTest {
    /** For each route and parameter, a value that the approval in the test does not have. */
    private static final Map<String, Map<String, String>> NO_MATCH = Map.of(
            "/executions", Map.of("workflow", "other", "status", "failed", "key", "other"),
            "/suspensions",
                    Map.of(
                            "status",
                            "rejected",
                            "executionId",
                            UUID.randomUUID().toString()),
            "/inbox",
                    Map.of(
                            "source",
                            "groups",
                            "workflow",
                            "other",
                            "text",
                            "other",
                            "dueBefore",
                            "2020-01-01T00:00:00Z"));

    @Test
    void everyParameterLeavesOutWhatDoesNotMatch() {
        requestApproval("\"key\": \"k\"");
        Client reader = server.signIn(tenant, Actor.of("manager").withRole(Role.ADMIN));

        NO_MATCH.forEach((path, values) -> {
            assertThat(parametersOf(path))
                    .as("the filters of %s, each of which needs a value in NO_MATCH", path)
                    .filteredOn(name -> !Set.of("limit", "cursor").contains(name))
                    .containsExactlyInAnyOrderElementsOf(values.keySet());
            assertThat(reader.get(path).items("id")).hasSize(1);
            values.forEach((name, value) -> assertThat(reader.get(path + "?" + name + "=" + value)
                            .expect(200)
                            .items("id"))
                    .as("%s with %s", path, name)
                    .isEmpty());
        });
    }

    @Test
    void everyFilterOfAQueryIsAParameterOfItsRoute() {
        // The reader is always the caller, and an execution's children have a route of their own.
        assertThat(filtersNotOffered(ExecutionQuery.class, "/executions")).containsExactly("parentId", "reader");
        assertThat(filtersNotOffered(SuspensionQuery.class, "/suspensions")).containsExactly("reader");
        assertThat(filtersNotOffered(InboxQuery.class, "/inbox")).containsExactly("suspensionId");
        assertThat(filtersNotOffered(MessageQuery.class, "/messages")).isEmpty();
    }

    private static Collection<String> parametersOf(String path) {
        return ApiRoutes.of(server.fermata(), token -> Optional.empty()).routes().stream()
                .filter(route ->
                        route.method().name().equals("GET") && route.path().equals("/api/v1" + path))
                .findAny()
                .orElseThrow()
                .parameters();
    }

    private static List<String> filtersNotOffered(Class<?> query, String path) {
        return Stream.of(query.getMethods())
                .map(Method::getName)
                .filter(name -> name.startsWith("with"))
                .map(name -> CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, name.substring("with".length())))
                .filter(filter -> !parametersOf(path).contains(filter))
                .sorted()
                .toList();
    }
}
