package dev.fermata.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends ApiTest {
    @AfterEach
    void nothingWasStored() {
        assertNothingStored();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{",
                "{\"title\": }",
                "title=Refund",
                "{} {}",
                "{\"a\": NaN}",
                "{\"key\": \"a\", \"key\": \"b\"}",
                "{'a': 1}"
            })
    void whatIsNotJsonIsRefusedWithItsPlace(String body) {
        requester.post("/approvals", body).expectProblem(400, "malformed-json", "line 1");
    }

    @Test
    void aCommentIsRefusedWithoutAdviceAboutTheParser() {
        Response refused = requester.post("/approvals", "// a refund\n" + approval());

        assertThat(refused.expectProblem(400, "malformed-json", "comment").body())
                .doesNotContain("ALLOW_COMMENTS");
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedAndNeverReplaced() {
        byte[] latin1 = approval().replace("Refund", "Rückgabe").getBytes(ISO_8859_1);

        requester
                .send("POST", "/approvals", BodyPublishers.ofByteArray(latin1))
                .expectProblem(400, "malformed-json", "not UTF-8 at byte 13");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "null", "7", "\"text\""})
    void aBodyMustBeAnObject(String body) {
        requester.post("/approvals", body).expectProblem(422, "invalid-input", "must be a JSON object");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "title": "Refund",     | ''                       | "title" is required
            "title"                | "titel"                  | "titel" is not known. Did you mean "title"?
            "Refund"               | " "                      | title must not be empty
            "Refund"               | 7                        | "title" must be a string
            "Refund"               | "a\\u0000b"              | title contains a NUL
            "Refund"               | "a\\ud800b"              | half a surrogate pair
            "users"                | "user"                   | "ask.user" is not known. Did you mean "users"?
            ["manager"]            | []                       | nobody to ask
            ["manager"]            | [null]                   | user must not be empty
            ["manager"]            | "manager"                | "ask.users" must be an array
            {"users": ["manager"]} | null                     | "ask" is required
            {"users": ["manager"]} | "manager"                | "ask" must be an object
            "PT1H"                 | null                     | "timeout" is required
            "PT1H"                 | "PT0S"                   | timeout must be positive
            "PT1H"                 | "-1h"                    | timeout must be positive
            "PT1H"                 | "P1M"                    | "P1M" is not a duration
            "PT1H"                 | "P99999999999999D"       | at most 100 years
            "PT1H"                 | 3600                     | "timeout" must be a duration
            """)
    void aWrongRequiredFieldIsNamed(String right, String wrong, String message) {
        requester.post("/approvals", approval().replace(right, wrong)).expectProblem(422, "invalid-input", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "key": ""                                                    | key must not be empty
            "key": "a\\u0000"                                            | key contains a NUL
            "onTimout": "autoReject"                                     | Did you mean "onTimeout"?
            "onTimeout": "escalate"                                      | not one of autoApprove, autoReject, fail.
            "payload": 1e999999999                                       | exponent
            "escalations": {}                                            | "escalations" must be an array
            "escalations": [null]                                        | "escalations[0]" is required
            "escalations": [{"ask": {"users": ["a"]}}]                   | "escalations[0].timeout" is required
            "escalations": [{"ask": {}, "timeout": "1h"}]                | "escalations[0].ask" is not valid
            "escalations": [{"ask": {"users": ["a"]}, "timeout": "0s"}]  | "escalations[0].timeout" is not valid: timeout
            """)
    void aWrongOptionalFieldIsNamed(String field, String message) {
        requester.post("/approvals", approval(field)).expectProblem(422, "invalid-input", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                 | "workflow" is required
            {"workflow": "expense"}                                            | "input" is required
            {"workflow": "expence", "input": {}}                               | Did you mean "expense"?
            {"workflow": "a\\u0000", "input": {}}                              | workflow
            {"workflow": "expense", "inptu": {}}                               | Did you mean "input"?
            {"workflow": "expense", "input": {"amount": "480"}}                | "amount" must be a whole number
            {"workflow": "expense", "input": {"amount": 4.8}}                  | "amount" must be a whole number
            {"workflow": "expense", "input": []}                               | The input is not valid
            {"workflow": "expense", "input": {"amount": 48e8}}                 | "amount" is out of range
            {"workflow": "expense", "input": {"amount": 4800000000}}           | "amount" is out of range
            {"workflow": "expense", "input": {"amount": 1, "submitter": "x"}}  | "submitter" is not known
            """)
    void aWrongStartIsNamed(String body, String message) {
        requester.post("/executions", body).expectProblem(422, "invalid-input", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /executions?staus=running               | "staus" is not known. Did you mean "status"?
            /executions?status=asleep               | not one of running, suspended
            /executions?status=failed&status=failed | more than once
            /executions?key=                        | key must not be empty
            /executions?key=%00                     | NUL
            /executions?limit=0                     | between 1 and 1000
            /executions?limit=1001                  | between 1 and 1000
            /executions?limit=many                  | "limit" is not valid
            /executions?cursor=nonsense             | cursor
            /suspensions?cursor=%00                 | cursor
            /suspensions?executionId=1-1-1-1-1      | not a UUID
            /suspensions/1?limit=1                  | This route takes none
            """)
    void aWrongQueryParameterIsNamed(String path, String message) {
        admin.get(path).expectProblem(422, "invalid-input", message);
    }

    @Test
    void aQueryThatIsNotUtf8IsRefusedAndNotDropped() {
        admin.get("/executions?key=%FC").expectProblem(400, "bad-request", "UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wait=PT60.001S", "wait=-1s", "wait=20", "wait=", "wiat=1s"})
    void aWrongWaitIsRefusedBeforeAnyoneIsAsked(String query) {
        requester.post("/approvals?" + query, approval()).expectProblem(422, "invalid-input", "\"wait\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/executions/", "/suspensions/", "/approvals/"})
    void anIdThatIsUnknownOrMalformedIsNotFound(String path) {
        for (String id : List.of(UUID.randomUUID().toString(), "42", "1-1-1-1-1", "%C3%BC")) {
            admin.get(path + id).expectProblem(404, "not-found");
        }
    }

    @Test
    void aRouteWithoutABodyRefusesFields() {
        admin.post("/sweep", "{\"tenant\": \"other\"}").expectProblem(422, "invalid-input", "\"tenant\" is not known");
    }
}
