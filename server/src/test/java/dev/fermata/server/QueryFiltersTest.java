package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.queue.MessageQuery;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.internal.api.ApiRoutes;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A new filter of a query fails here until its route takes it, or it is listed as left out on purpose. */
class QueryFiltersTest extends ApiTest {
    @Test
    void everyFilterOfAQueryIsAParameterOfItsRoute() {
        // The reader is always the caller, and an execution's children have a route of their own.
        assertThat(filtersNotOffered(ExecutionQuery.class, "/executions")).containsExactly("parentId", "reader");
        assertThat(filtersNotOffered(SuspensionQuery.class, "/suspensions")).containsExactly("reader");
        assertThat(filtersNotOffered(InboxQuery.class, "/inbox")).containsExactly("suspensionId");
        assertThat(filtersNotOffered(MessageQuery.class, "/messages")).isEmpty();
    }

    private static List<String> filtersNotOffered(Class<?> query, String path) {
        var parameters = ApiRoutes.of(server.fermata(), token -> Optional.empty()).routes().stream()
                .filter(route ->
                        route.method().name().equals("GET") && route.path().equals("/api/v1" + path))
                .findAny()
                .orElseThrow()
                .parameters();
        return Stream.of(query.getMethods())
                .map(Method::getName)
                .filter(name -> name.startsWith("with"))
                .map(name -> CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, name.substring("with".length())))
                .filter(filter -> !parameters.contains(filter))
                .sorted()
                .toList();
    }
}
