package dev.fermata.internal.approval.ballot;

import static dev.fermata.error.Localizable.text;

import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import java.util.List;

/** A timeout may approve only a request that is complete, unedited and not rejected by anyone. */
public final class AutoApproval {
    private AutoApproval() {}

    /** Refuses rules under which a timeout could approve anything else. */
    public static void check(List<Level> levels, ApprovalRules rules) {
        List<Quorum> quorums = levels.stream().map(Level::quorum).toList();
        if (rules.form().isPresent()) {
            throw UnmetRuleException.invalidApproval(text("approval.autoApprove.form"));
        } else if (quorums.stream().anyMatch(Quorum::toleratesRejections)) {
            throw UnmetRuleException.invalidApproval(text("approval.autoApprove.rejections"));
        } else if (!rules.editable().isEmpty() && !quorums.stream().allMatch(Quorum.anyOne()::equals)) {
            throw UnmetRuleException.invalidApproval(text("approval.autoApprove.editable"));
        }
    }
}
