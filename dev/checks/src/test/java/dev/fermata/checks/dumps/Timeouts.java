package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.MIA;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fermata.FermataBuilder;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.Approvals;
import dev.fermata.event.Event;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.WorkingCalendar;
import dev.fermata.workflow.Workflow;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Each timeout behaviour, with escalations, reminders and a working calendar. */
final class Timeouts implements DumpCase {
    private static final Workflow<Trail> REVIEW = Workflow.define(
            "review",
            1,
            Trail.class,
            flow -> flow.approval(
                            "review",
                            review -> review.ask(user("mia"), ofHours(1))
                                    .onTimeout(silence -> silence.step("chase", trail -> trail.mark("chased"))
                                            .end("ignored"))
                                    .recordResult((trail, result) -> trail.mark(result.decision()
                                                    .actor()
                                                    .orElseThrow() + ": "
                                            + result.decision().comment().orElseThrow()))
                                    .ifReturned(returned -> returned.goTo("review"))
                                    .ifRejected(rejected -> rejected.fail("refused", "It was refused.")))
                    .end("accepted"));

    @Override
    public String name() {
        return "timeouts";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        builder.register(REVIEW);
    }

    @Override
    public void prepare(DumpInstance instance) {
        Approvals approvals = instance.fermata.approvals();
        instance.start(REVIEW, "branching");
        instance.start(REVIEW, "decided");
        approvals.request(ApprovalRequest.of("Leave", user("mia"), ofHours(1))
                .withTimeoutBehavior(TimeoutBehavior.AUTO_APPROVE)
                .withKey("auto-approving"));
        approvals.request(ApprovalRequest.of("Budget", Level.of(user("mia"), Expiry.after(ofMinutes(1))))
                .withEscalation(Level.of(user("lea"), Expiry.after(ofHours(1)))
                        .keepingPeople()
                        .keepingVotes())
                .withEscalation(
                        Level.of(group("finance"), Expiry.after(ofDays(1))).withQuorum(Quorum.all()))
                .withTimeoutBehavior(TimeoutBehavior.FAIL)
                .withKey("escalated"));
        WorkingCalendar office = WorkingCalendar.in(ZoneId.of("Europe/Berlin"))
                .withHours(LocalTime.of(9, 0), LocalTime.of(17, 0))
                .withHolidays(
                        LocalDate.ofInstant(Dump.BEGINNING, ZoneOffset.UTC).plusDays(1));
        Level reminded = Level.of(user("lea"), office.days(3))
                .withRemindAfter(Expiry.after(ofMinutes(1)))
                .withRemindEvery(office.hours(12));
        approvals.request(ApprovalRequest.of("Contract", reminded)
                .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT)
                .withKey("reminded"));
        instance.pass(ofMinutes(2));
    }

    @Override
    public void interrupt(DumpInstance instance) {
        instance.fermata.suspensions().approve(instance.pending("decided").id(), MIA, "Fine.");
    }

    @Override
    public void resume(DumpInstance instance) {
        assertThat(instance.pending("escalated").level()).isOne();
        assertThat(instance.events("reminded", Event.SUSPENSION_REMINDED)).hasSize(1);
        // Twelve working hours from Monday at ten, over Tuesday's holiday.
        assertThat(instance.pending("reminded")
                        .voting()
                        .orElseThrow()
                        .nextReminderAt()
                        .orElseThrow())
                .isCloseTo(Dump.BEGINNING.plus(ofDays(2).plusHours(4)), within(10, ChronoUnit.MINUTES));
    }

    @Override
    public void verify(DumpInstance instance) {
        instance.assertEnded("branching", "ignored", "chased");
        instance.assertEnded("decided", "accepted", "mia: Fine.");
        instance.assertEnded("auto-approving", "approved");
        instance.assertEnded("reminded", "rejected");
        assertThat(instance.events("reminded", Event.SUSPENSION_REMINDED)).hasSize(2);
        instance.assertEnded("escalated", "timeout");
        assertThat(instance.events("escalated", Event.SUSPENSION_EXPIRED)).hasSize(3);
    }
}
