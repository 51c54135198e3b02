package dev.fermata.internal.approval.ballot;

import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import java.util.List;

/** The clock may approve only what was asked, as it was asked, and what nobody has objected to. */
public final class AutoApproval {
    private AutoApproval() {}

    /** Refuses rules under which a timeout could approve anything else. */
    public static void check(List<Level> levels, ApprovalRules rules) {
        List<Quorum> quorums = levels.stream().map(Level::quorum).toList();
        refuseIf(rules.form().isPresent(), "have a form, since nobody would have filled it in");
        refuseIf(
                quorums.stream().anyMatch(Quorum::toleratesRejections),
                "tolerate rejections, since the timeout would overrule them");
        refuseIf(
                !rules.editable().isEmpty() && !quorums.stream().allMatch(Quorum.anyOne()::equals),
                "be editable unless every level needs any one person, since the timeout would approve"
                        + " one voter's edit");
    }

    private static void refuseIf(boolean condition, String what) {
        if (condition) {
            throw UnmetRuleException.invalidApproval("An approval that its timeout approves cannot " + what + ".");
        }
    }
}
