package dev.fermata.internal.event.data;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.event.Event;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EventDataTest {
    /** Each type's JSON as it is published, with and without its optional fields. Personal values say "secret". */
    private static final String STORED = """
            execution.started {"version":1}
            execution.stalled {"error":FAILURE}
            execution.retried {}
            execution.moved {"fromVersion":1,"toVersion":2,"fromNode":"review"}
            execution.completed {"outcome":"paid"}
            execution.failed {"error":FAILURE}
            execution.cancelled {}
            execution.cancelled {"reason":"secret"}
            execution.unwinding {"to":"failed","error":FAILURE}
            execution.unwinding {"to":"cancelled","reason":"secret"}
            execution.erased {}
            execution.erased {"unsent":2}
            step.completed {"attempt":1}
            step.failed {"attempt":1,"error":FAILURE}
            step.failed {"attempt":1,"error":FAILURE,"retryIn":"PT1.5S"}
            condition.evaluated {"result":false}
            message.queued {"destination":"orders"}
            suspension.created {"title":"secret","level":0,"ask":PEOPLE,"expiresAt":TIME}
            suspension.created {"title":"secret","level":0,"signal":"paid","expiresAt":TIME}
            suspension.decided {"verdict":"rejected","cause":"override","status":"rejected"}
            suspension.decided {"verdict":"approved","cause":"person","comment":"secret","onBehalfOf":"secret",\
            "edited":true,"voided":["secret"],"status":"pending"}
            suspension.reminded {"reminder":1,"expiresAt":TIME}
            suspension.claimed {"until":TIME}
            suspension.released {"claimedBy":"secret"}
            suspension.delegated {"to":"secret","comment":"secret"}
            suspension.reassigned {"change":"remove","people":PEOPLE,"ask":PEOPLE,"reason":"secret",\
            "voided":["secret"],"status":"approved"}
            suspension.rescheduled {"from":TIME,"expiresAt":TIME,"reason":"secret"}
            suspension.extended {"from":TIME,"expiresAt":TIME,"lost":"PT2H"}
            suspension.refreshed {"title":"secret","expiresAt":TIME,"voided":["secret"]}
            suspension.commented {"comment":"secret"}
            suspension.resubmitted {"comment":"secret","successorId":UUID}
            suspension.expired {"timeoutBehavior":"autoApprove","level":0,"expiresAt":TIME}
            suspension.expired {"timeoutBehavior":"escalate","level":1,"expiresAt":TIME,"successorId":UUID}
            suspension.cancelled {}
            level.skipped {"level":0,"ask":PEOPLE}
            approval.voided {"cause":"edit"}
            signal.received {"signal":"paid"}
            signal.consumed {"signal":"paid","receivedSeq":3}
            sleep.started {"until":TIME}
            sleep.ended {}
            children.started {}
            children.ended {"progress":{"left":0,"running":0,"suspended":0,"stalled":0,"completed":2,"failed":1,\
            "cancelled":0}}
            items.retried {"items":2}
            items.cancelled {"reason":"secret"}
            undo.completed {"attempt":1,"childId":UUID}
            undo.failed {"attempt":2,"childId":UUID,"error":FAILURE,"retryIn":"PT1S"}
            undo.skipped {"reason":"secret","childId":UUID}
            """;

    static Stream<String[]> stored() {
        return STORED.replace("FAILURE", "{\"code\":\"step-failed\",\"message\":\"secret\"}")
                .replace("PEOPLE", "{\"users\":[\"secret\"],\"groups\":[\"secret\"]}")
                .replace("TIME", "\"2026-01-02T03:04:05.678Z\"")
                .replace("UUID", "\"" + new UUID(1, 2) + "\"")
                .lines()
                .map(line -> line.split(" ", 2));
    }

    @Test
    void everyPublicTypeHasARecordAndAnExample() throws IllegalAccessException {
        List<String> constants = new ArrayList<>();
        for (Field constant : Event.class.getFields()) {
            constants.add((String) constant.get(null));
        }
        assertThat(EventRecords.types()).containsExactlyInAnyOrderElementsOf(constants);
        assertThat(stored().map(example -> example[0])).containsAll(constants);
    }

    @Test
    void everyComponentThatCanHoldTextIsMarkedOneWay() {
        assertThat(Stream.of(EventData.class.getPermittedSubclasses())
                        .flatMap(type -> Stream.of(type.getRecordComponents())))
                .isNotEmpty()
                .allMatch(EventDataTest::isJudged, "marked as either @Personal or @Impersonal");
    }

    @Test
    void anUnmarkedOrTwiceMarkedComponentIsNoticed() {
        record Careless(
                String note,
                List<String> notes,
                @Personal(Personal.Kind.TEXT) @Impersonal String both) {}

        assertThat(Careless.class.getRecordComponents()).noneMatch(EventDataTest::isJudged);
    }

    @ParameterizedTest
    @MethodSource("stored")
    void whatWasStoredIsDecodedAndWrittenBackByteForByte(String type, String json) {
        EventData data = requireNonNull(EventData.of(event(type, json)));

        assertThat(data.type()).isEqualTo(type);
        assertThat(data.json()).isEqualTo(json);
    }

    @ParameterizedTest
    @MethodSource("stored")
    void erasureReplacesExactlyThePersonalFieldsAndLeavesDataThatDecodes(String type, String json) {
        String erased = new Redaction().eventData(type, json);

        assertThat(erased).doesNotContain("secret");
        assertThat(requireNonNull(EventData.of(event(type, erased))).json()).isEqualTo(erased);
        JsonNode after = JsonBinding.read(erased, JsonNode.class);
        JsonBinding.read(json, JsonNode.class).forEachEntry((name, value) -> {
            assertThat(after.has(name)).as(name).isTrue();
            assertThat(after.get(name).equals(value))
                    .as(name)
                    .isEqualTo(!value.toString().contains("secret"));
        });
    }

    @Test
    void whatALaterReleaseAddsIsIgnoredOnReadingAndDroppedOnErasure() {
        String json = "{\"attempt\":1,\"host\":\"secret\"}";

        assertThat(EventData.of(event(Event.STEP_COMPLETED, json))).isEqualTo(new EventData.StepCompleted(1));
        assertThat(EventData.of(event("step.paused", json))).isNull();
        assertThat(new Redaction().eventData(Event.STEP_COMPLETED, json)).isEqualTo("{\"attempt\":1}");
        assertThat(new Redaction().eventData("step.paused", json)).isEqualTo("{}");
    }

    private static boolean isJudged(RecordComponent component) {
        return component.isAnnotationPresent(Personal.class)
                ? !component.isAnnotationPresent(Impersonal.class)
                : EventRecords.isImpersonal(component);
    }

    private static Event event(String type, String json) {
        return new EventView(
                Origin.of(new UUID(0, 0), "t", new DefinitionId("w", 1), null, null, null),
                new EventRow(1, type, Instant.EPOCH, null, null, null, json));
    }
}
