package dev.fermata.workflow;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.signal.Signal;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagramTest {
    private static final Workflow<String> PICKING = Workflow.define(
            "picking", 1, String.class, flow -> flow.step("pick", line -> line).end("picked"));

    private static final Workflow<String> ORDER = Workflow.define(
            "order",
            3,
            String.class,
            flow -> flow.step("charge", order -> order)
                    .undo(order -> order)
                    .parallel(
                            "checks",
                            checks -> checks.branch(
                                            "stock",
                                            stock ->
                                                    stock.subWorkflow("reserve", PICKING, order -> order, result -> {}))
                                    .branch(
                                            "people",
                                            people -> people.parallel(
                                                    "inner",
                                                    inner -> inner.branch(
                                                            "boss",
                                                            boss -> boss.approval(
                                                                    "review",
                                                                    review -> review.ask(user("mia"), ofDays(1))
                                                                            .onTimeout(late -> late.goTo("charge"))
                                                                            .ifRejected(no -> no.end("rejected")))))))
                    .awaitSignal(
                            "payment",
                            Signal.of("paid", String.class),
                            wait -> wait.within(ofDays(1)).onTimeout(late -> late.fail("unpaid", "Nobody paid.")))
                    .end("shipped"));

    @Test
    void mermaidShowsEachEdgeAsItWasWritten() {
        assertThat(ORDER.diagram().toMermaid()).isEqualTo("""
                flowchart TD
                    start((start))
                    n1["charge"]
                    n2[/"checks"\\]
                    n3[\\"checks"/]
                    n4[["reserve"]]
                    n5[/"inner"\\]
                    n6[\\"inner"/]
                    n7{{"review"}}
                    n8("payment")
                    n9(["rejected"])
                    n10(["shipped"])
                    n11(["fails with unpaid"])
                    start --> n1
                    n1 --> n2
                    n2 -->|"people"| n5
                    n2 -->|"stock"| n4
                    n3 --> n8
                    n4 --> n3
                    n5 -->|"boss"| n7
                    n6 --> n3
                    n7 -->|"approved"| n6
                    n7 -->|"rejected"| n9
                    n7 -->|"timedOut"| n1
                    n8 --> n10
                    n8 -->|"timedOut"| n11
                """);
    }

    @Test
    void jsonHasWhatItTakesToDrawTheGraph() {
        JsonNode graph = ORDER.diagram().toJson().as(JsonNode.class);

        assertThat(graph.toString()).startsWith("{\"workflow\":\"order\",\"version\":3,\"start\":\"charge\",");
        assertThat(rows(graph.get("nodes")))
                .containsExactly(
                        "name=charge kind=step hasUndo=true",
                        "name=checks kind=parallel hasUndo=false",
                        "name=reserve kind=subWorkflow childWorkflow=picking hasUndo=false parallel=checks",
                        "name=inner kind=parallel hasUndo=false parallel=checks",
                        "name=review kind=approval hasUndo=false parallel=inner",
                        "name=payment kind=signal signal=paid hasUndo=false");
        assertThat(rows(graph.get("edges")))
                .hasSize(12)
                .contains(
                        "from=checks label=branch stock to=reserve",
                        "from=inner label=next joins=checks",
                        "from=review label=rejected outcome=rejected",
                        "from=review label=timedOut to=charge",
                        "from=payment label=timedOut failure={code:unpaid,message:Nobody paid.}");
    }

    @Test
    void namesStayTextInMermaid() {
        Workflow<String> odd = Workflow.define(
                "odd",
                1,
                String.class,
                flow -> flow.step("end", state -> state)
                        .step("fa:fa-car", state -> state)
                        .step("a __b__ -- c", state -> state)
                        .step("1. direction LR", state -> state)
                        .end("start"));

        assertThat(odd.diagram().toMermaid())
                .contains(
                        "n1[\"end\"]",
                        "n2[\"fa#58;fa-car\"]",
                        "n3[\"a #95;#95;b#95;#95; #45;#45; c\"]",
                        "n4[\"1#46; direction#32;LR\"]",
                        "n5([\"start\"])");
    }

    private static List<String> rows(JsonNode objects) {
        return objects.valueStream()
                .map(object -> object.propertyStream()
                        .filter(field -> !field.getValue().isNull())
                        .map(field -> field.toString().replace("\"", ""))
                        .collect(joining(" ")))
                .toList();
    }
}
