package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaithfulInputTest extends ApiTest {
    static Stream<String> awkwardValues() {
        return Stream.of(
                "[1e2,1E+2,-0.0,-0,480.00,0.1000000000000000055511151231257827]",
                "1234567890123456789012345678901234567890",
                "\"NUL \\u0000, half a pair \\uD800, and the other half \\uDC00\"",
                "\"Grüße 🎼 <script>'; drop table execution; -- \\\\ \\\" \\n\"",
                "{\"z\":1,\"a\":{},\"\":[],\"\\u0000\":null}");
    }

    @ParameterizedTest
    @MethodSource("awkwardValues")
    void aPayloadComesBackExactly(String value) {
        Response approval = requestApproval("\"payload\": " + value);

        assertThat(List.of(approval, manager.get(suspensionOf(approval)), manager.get("/suspensions")))
                .allSatisfy(reply -> assertThat(reply.body()).contains("\"payload\":" + value + ","));
    }

    @ParameterizedTest
    @MethodSource("awkwardValues")
    void aStateComesBackExactlyAfterAStep(String value) {
        Response ended = awaitStatus(start("echo", "{\"value\": " + value + "}"), "completed");

        assertThat(ended.body()).contains("\"state\":{\"value\":" + value + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "application/json",
                "application/x-www-form-urlencoded",
                "text/plain; charset=ISO-8859-1",
                "application/json; charset=nonsense",
                "multipart/form-data",
                "???"
            })
    void theBodyIsJsonInUtf8WhateverItsContentTypeSays(String contentType) {
        Response approval = requester
                .withHeader("Content-Type", contentType)
                .post("/approvals?wait=0s", approval("\"key\": \"ü&a=%\""));

        assertThat(approval.expect(201).text("/key")).isEqualTo("ü&a=%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"480.0", "4.8e2"})
    void aWholeNumberMayBeWrittenLikeAFraction(String amount) {
        Response execution = requester.get(start("expense", "{\"amount\": " + amount + "}"));

        assertThat(execution.text("/state/amount")).isEqualTo("480");
    }

    @Test
    void anotherSpellingOfARequestIsTheSameRequest() {
        String clean = approval("\"key\": \"k\"", "\"onTimeout\": \"autoReject\"");
        String typed = "\uFEFF"
                + clean.replace("PT1H", "60m")
                        .replace("autoReject", "AUTO_REJECT")
                        .replace(", ", ",\r\n\t");

        String id = requester.post("/approvals", clean).expect(201).text("/id");

        assertThat(requester.post("/approvals", typed).expect(200).text("/id")).isEqualTo(id);
        requester.get("/approvals/" + id.toUpperCase(Locale.ROOT) + "/").expect(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\r\n", "\uFEFF", "{}"})
    void aDecisionNeedsNoBody(String body) {
        Response decided =
                manager.post(suspensionOf(requestApproval()) + "/approve", body).expect(200);

        assertThat(decided.text("/decisions/0/comment")).isNull();
    }
}
