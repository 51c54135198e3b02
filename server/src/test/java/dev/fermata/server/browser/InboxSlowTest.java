package dev.fermata.server.browser;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.server.browser.Tab.MARKUP;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class InboxSlowTest extends BrowserTest {
    private static final Actor MIA = Actor.of("mia");
    private static final Actor BOB = Actor.of("bob");
    private static final Actor RITA = Actor.of("rita");
    private static final Assignees FINANCE = user("mia").and(user("bob")).and(user("cem"));

    private static final Json INVOICE = Json.parse("""
            {"supplier": "Nordlicht Office GmbH", "amount": 4180.50, "currency": "EUR", "dueAt": "2031-03-01T00:00:00Z",
             "underContract": true, "lines": [{"item": "Standing desk", "quantity": 5}, {"item": "Delivery", "quantity": 1}]}""");

    private static final Json FORM = Json.parse("""
            {"type": "object", "required": ["costCentre", "budgeted"], "$defs": {"centre": {"enum": ["Facilities", "Sales"]}},
             "properties": {
               "costCentre": {"$ref": "#/$defs/centre"},
               "budgeted": {"type": "boolean", "title": "Is it in the budget?"},
               "years": {"type": "integer", "minimum": 1, "description": "Over how many years it is written off."}}}""");

    private final Suspensions suspensions = tenant.suspensions();

    @Test
    void theInboxListsSoonestFirstAndDecidesInBulk() {
        signIn(MIA, "/inbox").shows("Nothing waits for you").picture("inbox-empty");
        UUID desks = ask(invoice(Level.of(FINANCE, Expiry.after(ofDays(3))).withQuorum(Quorum.of(2))));
        UUID train = ask(
                ApprovalRequest.of("Train to Hamburg", user("mia"), ofHours(5)).withPayload(Map.of("amount", 129)));
        UUID laptop = ask(ApprovalRequest.of("Laptop for the new analyst", user("mia"), ofDays(9))
                .withRules(ApprovalRules.none().withForm(FORM)));
        ask(ApprovalRequest.of("Not hers", user("bob"), ofHours(1)));

        tab.shows("Laptop for the new analyst", "in 5 hours").picture("inbox");
        assertThat(tab.find("tbody a").allTextContents())
                .containsExactly("Train to Hamburg", "Invoice 2031-0412", "Laptop for the new analyst");
        assertThat(tab.fill("Search titles", "TRAIN")
                        .click("Filter")
                        .shows("All 1")
                        .find("tbody a")
                        .allTextContents())
                .containsExactly("Train to Hamburg");

        open("/inbox").field("Tick all").check();
        tab.fill("Comment on all", "Fine")
                .picture("inbox-bulk")
                .click("Approve ticked")
                .shows("It has a form", "It needs 1 more approval")
                .picture("bulk");
        assertThat(suspensions.get(train).status()).isEqualTo(SuspensionStatus.APPROVED);
        assertThat(suspensions.get(desks).decisions().get(0).comment()).hasValue("Fine");
        assertThat(suspensions.get(laptop).decisions()).isEmpty();
        tab.click("Requests").click("Approved").shows("Train to Hamburg").picture("requests");
    }

    @Test
    void anApproverFillsInTheFormAndEditsAField() {
        UUID id = ask(invoice(Level.of(FINANCE, Expiry.after(ofDays(3))).withQuorum(Quorum.of(2)))
                .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT)
                .withRules(ApprovalRules.none().withForm(FORM).withEditable("amount", "lines")));
        suspensions.decide(
                DecisionRequest.approve(id)
                        .withComment("Matches the order.")
                        .withAnswers(Map.of("costCentre", "Facilities", "budgeted", true)),
                BOB);

        signIn(MIA, "/requests/" + id)
                .shows(
                        "4180.50",
                        "1 Mar 2031, 09:00",
                        "rejected automatically",
                        "1 of 2 approvals",
                        "Matches the order.")
                .picture("request");
        tab.choose("Cost centre", "Sales")
                .fill("Years", "0")
                .fill("Comment", "Less the discount")
                .click("Approve")
                .shows("Check the marked fields")
                .picture("request-errors");
        assertThat(tab.find("[aria-invalid=true]").count()).isEqualTo(2);
        tab.choose("Is it in the budget?", "No")
                .fill("Years", "3")
                .click("Approve with changes…")
                .fill("Amount", "4,000")
                .click("Approve")
                .shows("with no commas");
        tab.fill("Amount", "4000.10")
                .click("Approve")
                .shows("You approved this request. It needs 1 more approval.", "mia approved, with changes");

        Decision vote = suspensions.get(id).decisions().get(1);
        assertThat(vote.answers())
                .hasValue(Json.parse("{\"costCentre\": \"Sales\", \"budgeted\": false, \"years\": 3}"));
        assertThat(vote.comment()).hasValue("Less the discount");
        assertThat(suspensions.get(id).payload().toString())
                .isEqualTo(INVOICE.toString().replace("4180.50", "4000.10"));
    }

    @Test
    void aStalePageSaysWhatHappenedMeanwhile() {
        UUID id = ask(invoice(Level.of(FINANCE, Expiry.after(ofDays(3))).withQuorum(Quorum.of(2)))
                .withRules(ApprovalRules.none().withEditable("amount")));
        signIn(MIA, "/requests/" + id).shows("4180.50");

        suspensions.decide(DecisionRequest.approve(id).withEdits(Map.of("amount", 9999)), BOB);
        tab.fill("Comment", "Looks right").click("Approve").shows("Someone changed this request meanwhile", "9999");
        tenant.executions().cancel(suspensions.get(id).executionId());
        tab.click("Approve")
                .shows("Nothing was recorded", "It was cancelled", "Looks right")
                .picture("request-stale");

        assertThat(suspensions.get(id).decisions()).hasSize(1);
    }

    @Test
    void anEditChangesNothingButWhatWasTyped() {
        Map<String, Object> payload = Map.of(
                "note", "\nOne\r\nTwo\r\n",
                "line", " \t\u00A0\u0001\u0085\u2028\u202E\uFFFF&#13; ",
                "box", "\r\r\n\0\uD800 \n",
                "rows", Collections.nCopies(41, "\uD800\r\n"));
        UUID id = ask(ApprovalRequest.of("Texts", user("mia"), ofDays(1))
                .withPayload(payload)
                .withRules(ApprovalRules.none().withEditable("note", "line", "box", "rows")));

        signIn(MIA, "/requests/" + id)
                .click("Approve with changes…")
                .fill("Note", "\nOne\nThree\n")
                .click("Approve")
                .shows("You approved");

        assertThat(suspensions.get(id).decisions().get(0).edits())
                .hasValue(Json.of(Map.of("note", "\nOne\r\nThree\r\n")));
    }

    @Test
    void aRequestIsReturnedAndCorrected() {
        UUID id = ask(
                invoice(Level.of(user("mia"), Expiry.after(ofDays(3)))).withCorrectionTime(Expiry.after(ofDays(2))));

        signIn(MIA, "/requests/" + id)
                .fill("Comment", "We got four desks")
                .click("Return for correction")
                .shows("You returned this request");
        signIn(RITA, "/inbox")
                .shows("To correct")
                .click("Invoice 2031-0412")
                .shows("We got four desks")
                .picture("correction");
        tab.fill("Lines · 1 · Quantity", "4")
                .click("Resubmit")
                .shows("You resubmitted")
                .click("See what followed")
                .shows("Round 2");

        assertThat(suspensions
                        .inbox(InboxQuery.of(MIA), PageRequest.first())
                        .items()
                        .get(0)
                        .payload()
                        .toString())
                .isEqualTo(INVOICE.toString().replace("\"quantity\":5", "\"quantity\":4"));
    }

    @Test
    void whatUsersSupplyStaysTextThroughEveryAction() {
        Actor odd = Actor.of("eve" + MARKUP).withGroups(MARKUP);
        Json form = Json.of(Map.of(
                "properties",
                Map.of(
                        MARKUP,
                        Map.of(
                                "title",
                                "Pick " + MARKUP,
                                "description",
                                MARKUP,
                                "type",
                                "array",
                                "items",
                                Map.of("enum", List.of(MARKUP))))));
        UUID id = ask(ApprovalRequest.of("Title " + MARKUP, user(odd.id()).and(group(MARKUP)), ofDays(1))
                .withPayload(Map.of(MARKUP, MARKUP, "text", "\n" + MARKUP + "\r\n\0"))
                .withRules(ApprovalRules.none().withForm(form).withEditable(MARKUP, "text")));

        signIn(odd, "/inbox")
                .fill("Search titles", MARKUP)
                .click("Filter")
                .shows("eve" + MARKUP)
                .click("Title " + MARKUP)
                .shows("Pick " + MARKUP);
        tab.click("Claim").shows("has claimed it until").click("Release the claim");
        tab.click("Comment without deciding…")
                .fill("Your comment", "Said " + MARKUP)
                .click("Add the comment")
                .shows("Said " + MARKUP);
        tab.click("Delegate…")
                .fill("Delegate to", "dan" + MARKUP)
                .click("Delegate")
                .shows("delegated to dan" + MARKUP);
        signIn(Actor.of("dan" + MARKUP), "/requests/" + id)
                .find(".ticks input[type=checkbox]")
                .check();
        tab.click("Approve").shows("dan" + MARKUP + " approved for eve" + MARKUP);

        Decision vote = suspensions.get(id).decisions().get(0);
        assertThat(vote.answers()).hasValue(Json.of(Map.of(MARKUP, List.of(MARKUP))));
        assertThat(vote.edits()).isEmpty();
    }

    @Test
    void anAdminChangesVotersAndDeadlineAndOverrides() {
        UUID id = ask(invoice(Level.of(user("mia"), Expiry.after(ofDays(3)))));
        signIn(BOB, "/requests/" + id).shows("There is no such page");

        signIn(Actor.of("admin").withRole(Role.ADMIN), "/requests/" + id);
        tab.click("Change the voters…")
                .choose("What to do", "Ask these as well")
                .fill("Users", "bob, cy")
                .fill("Reason", MARKUP)
                .click("Change the voters")
                .shows("admin added bob, cy");
        tab.click("Reschedule…")
                .fill("New deadline", "2060-01-01T09:00")
                .fill("Reason", "Audit")
                .click("Reschedule")
                .shows("admin moved the deadline");
        tab.click("Reject").shows("admin rejected as an admin");

        assertThat(suspensions.get(id).expiresAt()).isEqualTo("2060-01-01T00:00:00Z");
    }

    @Test
    void aSubstituteVotesInSomeonesPlace() {
        UUID id = ask(invoice(Level.of(user("mia"), Expiry.after(ofDays(3)))));

        signIn(MIA, "/substitutions")
                .shows("No substitutes")
                .fill("Substitute", "mia")
                .fill("Until", "2060-01-01T09:00")
                .click("Name the substitute")
                .shows("Nothing was recorded");
        tab.fill("Substitute", "bob")
                .click("Name the substitute")
                .shows("bob stands in for mia", "1 Jan 2060, 09:00")
                .picture("substitutes");
        signIn(BOB, "/inbox")
                .click("For others 1")
                .click("Invoice 2031-0412")
                .click("Approve")
                .shows("bob approved for mia");
        signIn(MIA, "/substitutions").click("End").shows("Ended");

        assertThat(suspensions.get(id).status()).isEqualTo(SuspensionStatus.APPROVED);
    }

    private static ApprovalRequest invoice(Level level) {
        return ApprovalRequest.of("Invoice 2031-0412", level).withPayload(INVOICE);
    }

    private UUID ask(ApprovalRequest request) {
        UUID id =
                tenant.approvals().request(request.withInitiator(RITA)).value().id();
        return tenant.executions().get(id).suspensionId().orElseThrow();
    }
}
