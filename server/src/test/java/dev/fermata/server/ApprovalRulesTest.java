package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.VotingApiTest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule of {@code POST /approvals} takes effect. */
class ApprovalRulesTest extends VotingApiTest {
    private static final String EDITABLE = "'payload': {'amount': 480, 'to': 'ada'}, 'editable': ['amount'],"
            + " 'payloadSchema': {'properties': {'amount': {'maximum': 480}}}";
    private static final String FORM =
            "'form': {'required': ['account'], 'properties': {'account': {'type': 'string'}}}";

    @ParameterizedTest
    @CsvSource({
        "2, 2, 2",
        "2.0, 2, 2",
        "'\"ALL\"', '\"all\"', 4",
        "'\"one_from_each_group\"', '\"oneFromEachGroup\"', 2"
    })
    void aQuorumIsANumberOrAWord(String sent, String shown, int needed) {
        String suspension = ask("'ask': {'groups': ['board', 'audit']}, 'timeout': '1h', 'quorum': " + sent);

        Response voted = cem.post(suspension + "/approve").expect(200);

        assertThat(voted.text("/status")).isEqualTo("pending");
        assertThat(voted.json("/voting/quorum")).hasToString(shown);
        assertThat(voted.json("/voting/approvalsNeeded").intValue()).isEqualTo(needed);
        assertThat(voted.json("/voting/approvalsMissing").intValue()).isEqualTo(needed - 1);
        cem.post(suspension + "/reject").expectProblem(409, "already-decided");
    }

    @Test
    void aToleratedRejectionLeavesTheVoteOpen() {
        String suspension = ask(BOARD, "'quorum': 2, 'tolerateRejections': true");

        assertThat(ann.post(suspension + "/reject").text("/status")).isEqualTo("pending");
        assertThat(bob.post(suspension + "/reject").text("/status")).isEqualTo("rejected");
    }

    @Test
    void anEscalationKeepsPeopleAndVotesAndTheAnswerHoldsAllThatCounted() {
        String first = ask(
                BOARD,
                "'quorum': 2, 'escalations': [{'ask': {'users': ['dee']}, 'timeout': '1d', 'quorum': 2",
                "'keepPeople': true, 'keepVotes': true}]");
        ann.post(first + "/approve").expect(200);
        server.database().advanceClock(Duration.ofHours(2));
        admin.post("/sweep").expect(200);

        bob.post(successorOf(ann.get(first)) + "/approve").expect(200);

        assertThat(approvalOf(first).text("/status")).isEqualTo("approved");
        assertThat(approvalOf(first).json("/decisions").findValuesAsText("actor"))
                .containsExactly("ann", "bob");
    }

    @Test
    void exclusionBeatsGroupsAndAdminsAndOnlyAdminsSeeWhomItHits() {
        String suspension = ask(BOARD, "'exclude': {'users': ['admin'], 'groups': ['audit'], 'initiator': true}");

        for (Client excluded : List.of(admin, cem, requester)) {
            excluded.post(suspension + "/approve").expectProblem(403, "excluded");
            assertThat(excluded.get(suspension).text("/voting/excludesCaller")).isEqualTo("true");
        }
        dee.post(suspension + "/approve").expectProblem(404, "not-found");
        assertThat(admin.get(suspension).json("/voting/people/excludedUsers"))
                .hasToString("[\"admin\",\"cem\",\"dee\",\"requester\"]");
        assertThat(ann.post(suspension + "/approve").expect(200).body())
                .contains("\"excludesCaller\":false", "\"people\":null")
                .doesNotContain("\"dee\"", "audit");
    }

    @Test
    void anOverrideOfAQuorumIsExplicitAndCanBeForbidden() {
        String open = ask(BOARD, "'quorum': 2");
        String override = json("'override': true, 'comment': 'Urgent'");

        admin.post(ask(BOARD, "'forbidOverrides': true") + "/approve", override)
                .expectProblem(403, "forbidden", "forbids");
        admin.post(open + "/approve").expectProblem(403, "forbidden", "explicitly");
        assertThat(admin.post(open + "/approve", override).text("/decisions/0/cause"))
                .isEqualTo("override");
    }

    @Test
    void anApprovalCanDemandSignIn() {
        assertThat(ann.get(ask(BOARD, "'requireSignIn': true")).text("/voting/requireSignIn"))
                .isEqualTo("true");
        assertThat(ann.get(ask(BOARD)).text("/voting/requireSignIn")).isEqualTo("false");
    }

    @Test
    void aRejectionCanNeedAReason() {
        String suspension = ask(BOARD, "'requireCommentToReject': true");

        ann.post(suspension + "/reject").expectProblem(422, "invalid-input", "comment is required");
        ann.post(suspension + "/reject", json("'comment': 'No receipt'")).expect(200);
    }

    @Test
    void wrongAnswersGetErrorsByFieldAndLeaveItOpen() {
        String suspension = ask(BOARD, FORM);

        Response refused = ann.post(suspension + "/approve", json("'answers': {'account': 7}"));

        assertThat(refused.expectProblem(422, "invalid-input").json("/errors").findValuesAsText("pointer"))
                .containsExactly("#/account");
        assertThat(ann.get(suspension).text("/voting/form/required/0")).isEqualTo("account");
        ann.post(suspension + "/approve", json("'answers': {'account': '4711'}"))
                .expect(200);
        assertThat(approvalOf(suspension).text("/decisions/0/answers/account")).isEqualTo("4711");
    }

    @Test
    void someoneWhoMayNotDecideIsNotAskedToMendTheirAnswers() {
        String approve = ask(BOARD, FORM, "'exclude': {'users': ['cem']}") + "/approve";
        String wrong = json("'answers': {'account': 7}");

        cem.post(approve, wrong).expectProblem(403, "excluded");
        requester.post(approve, wrong).expectProblem(403, "forbidden");
        dee.post(approve, wrong).expectProblem(404, "not-found");
        server.database().advanceClock(Duration.ofHours(2));
        ann.post(approve, wrong).expectProblem(409, "too-late");
    }

    @Test
    void anEditVoidsEarlierVotesAndMakesOldViewsStale() {
        String suspension = ask(BOARD, EDITABLE, "'quorum': 2");
        String seen = ann.post(suspension + "/approve").text("/payloadDigest");

        Response edited = bob.post(suspension + "/approve", json("'edits': {'amount': 120}"))
                .expect(200);
        cem.post(suspension + "/approve").expectProblem(409, "stale-view");
        cem.post(suspension + "/approve", json("'payloadDigest': '" + seen + "'"))
                .expectProblem(409, "stale-view");
        cem.post(suspension + "/approve", json("'payloadDigest': '" + edited.text("/payloadDigest") + "'"))
                .expect(200);

        Response approval = approvalOf(suspension);
        assertThat(edited.text("/originalPayload/amount")).isEqualTo("480");
        assertThat(approval.text("/originalPayload/amount")).isEqualTo("480");
        assertThat(approval.text("/payload/amount")).isEqualTo("120");
        assertThat(approval.text("/decisions/0/edits/amount")).isEqualTo("120");
        assertThat(approval.json("/decisions").findValuesAsText("actor")).containsExactly("bob", "cem");
    }

    @ParameterizedTest
    @CsvSource({"to, '\"eve\"'", "amount, 481", "amount, '\"120\"'", "amonut, 1"})
    void aWrongEditIsNamed(String field, String value) {
        Response refused =
                ann.post(ask(BOARD, EDITABLE) + "/approve", json("'edits': {'" + field + "': " + value + "}"));

        assertThat(refused.expectProblem(422, "invalid-input").json("/errors").findValuesAsText("pointer"))
                .containsExactly("#/" + field);
    }

    @Test
    void anErrorsPointerLeadsThroughListsAndEscapesNames() {
        String suspension = ask(BOARD, "'form': {'properties': {'lines': {'items': {'required': ['km/h ~ max']}}}}");

        Response refused = ann.post(suspension + "/approve", json("'answers': {'lines': [{}]}"));

        assertThat(refused.text("/errors/0/pointer")).isEqualTo("#/lines/0/km~1h%20~0%20max");
    }

    @Test
    void deadlinesAndRemindersRunOnTheCalendar() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        LocalDate today = LocalDate.ofInstant(Instant.parse(ann.get(ask(BOARD)).text("/createdAt")), berlin);
        LocalDate holiday = today.plusDays(3);

        Response suspension = ann.get(ask(
                "'ask': {'users': ['ann']}, 'timeout': '2 Working Days', 'remindAfter': '3 working hours'",
                "'calendar': {'zone': 'europe/berlin', 'week': ['%s'], 'hours': {'opens': '8:00', 'closes': '12:30'}, 'holidays': ['%s']}"
                        .formatted(holiday.getDayOfWeek(), holiday)));

        assertThat(Instant.parse(suspension.text("/voting/nextReminderAt")))
                .isEqualTo(holiday.plusWeeks(1).atTime(11, 0).atZone(berlin).toInstant());
        assertThat(Instant.parse(suspension.text("/expiresAt")))
                .isEqualTo(holiday.plusWeeks(2).atTime(12, 30).atZone(berlin).toInstant());
    }

    @Test
    void aShiftMayEndOnTheNextDay() {
        Instant now = Instant.parse(ann.get(ask(BOARD)).text("/createdAt"));
        LocalDate day = LocalDate.ofInstant(now, ZoneOffset.UTC).plusDays(3);

        for (String hours : List.of("'opens': '22:00', 'closes': '2:00'", "'opens': '6:00', 'closes': '02:00'")) {
            Response suspension = ann.get(ask(
                    "'ask': {'users': ['ann']}, 'timeout': '1 working day'",
                    "'calendar': {'zone': 'UTC', 'week': ['%s'], 'hours': {%s}}".formatted(day.getDayOfWeek(), hours)));

            assertThat(Instant.parse(suspension.text("/expiresAt")))
                    .isEqualTo(day.plusDays(1).atTime(2, 0).toInstant(ZoneOffset.UTC));
        }
    }

    @Test
    void aReminderRepeats() {
        String suspension = ask(BOARD, "'remindEvery': '10m'");

        for (int i = 0; i < 2; i++) {
            server.database().advanceClock(Duration.ofMinutes(11));
            admin.post("/sweep").expect(200);
        }

        assertThat(ann.get(suspension + "/history").items("type"))
                .containsExactly("suspension.created", "suspension.reminded", "suspension.reminded");
    }

    @Test
    void emptyRulesAreNoRules() {
        ask(BOARD, "'key': 'k'");

        tryToAsk(
                        BOARD,
                        "'key': 'k', 'quorum': 1, 'exclude': {'users': []}, 'editable': [], 'form': null, 'forbidOverrides': false")
                .expect(200);
        tryToAsk(BOARD, "'key': 'k', 'quorum': 2").expectProblem(409, "key-conflict");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'quorum': 0                                       | "quorum" is not valid
            'quorum': 1.5                                     | must be a whole number
            'quorum': 'most'                                  | not one of all, oneFromEachGroup
            'quorum': 4                                       | cannot get it
            'keepVotes': true                                 | "keepVotes" is not known
            'exclude': {'user': ['a']}                        | "exclude.user" is not known
            'exclude': {'users': ['']}                        | "exclude" is not valid
            'exclude': {'groups': ['board']}                  | nobody is left
            'form': {'$ref': 'other.json'}                    | "form" is not valid
            'payloadSchema': {'type': 7}                      | "payloadSchema" is not valid
            'editable': [null]                                | "editable" is not valid
            'editable': ['amount']                            | "amount" is not in the payload
            'correctionTime': 3                               | "correctionTime" must be a duration
            'remindAfter': '1 working day'                    | needs the field "calendar"
            'remindEvery': '1.5 working days'                 | "remindEvery" is not valid
            'calendar': {'zone': 'UTC'}                       | Nothing is counted on it
            'calendar': {}                                    | "calendar.zone" is required
            'calendar': {'zone': 'Europe/Berln'}              | Did you mean "Europe/Berlin"?
            'calendar': {'zone': 'UTC', 'week': []}           | "calendar.week" is not valid
            'calendar': {'zone': 'UTC', 'week': ['funday']}   | "calendar.week[0]" must be one of
            'calendar': {'zone': 'UTC', 'holidays': ['1/2']}  | "calendar.holidays[0]" is not valid
            'calendar': {'zone': 'UTC', 'hours': {'opens': '9:00', 'closes': '24:30'}}  | "calendar.hours.closes" is not
            'calendar': {'zone': 'UTC', 'hours': {'opens': '9:00', 'closes': '9:00'}}   | "calendar.hours" is not valid
            'calendar': {'zone': 'UTC', 'hours': {'opens': '9:00', 'closes': '5:00'}}   | Write "17:00" for the same day, or "05:00"
            'escalations': [{'ask': {'users': ['a']}, 'timeout': '1h', 'quorum': []}]   | "escalations[0].quorum" is not
            """)
    void aWrongRuleIsRefusedByItsPath(String field, String message) {
        tryToAsk(BOARD, field).expectProblem(422, "invalid-input", message);
        assertNothingStored();
    }
}
