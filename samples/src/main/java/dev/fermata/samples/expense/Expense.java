package dev.fermata.samples.expense;

import dev.fermata.suspension.Decision;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The workflow's state: a claim, and what has become of it so far. */
public record Expense(
        Claim claim,
        String submitter,
        String manager,
        @Nullable Finding finding,
        @Nullable Decision decision,
        @Nullable Long ledgerEntry) {

    /** What the policy says of a claim. */
    public enum Finding {
        WITHIN_ALLOWANCE,
        NEEDS_REVIEW,
        OVER_CAP
    }

    public static Expense submitted(Claim claim, String submitter, String manager) {
        return new Expense(claim, submitter, manager, null, null, null);
    }

    String title() {
        return String.format(Locale.ROOT, "%s claims %.2f EUR: %s", submitter, claim.amount(), claim.description());
    }

    boolean isFor(Kind kind) {
        return claim.kind() == kind;
    }

    boolean overCap() {
        return finding == Finding.OVER_CAP;
    }

    boolean needsReview() {
        return finding == Finding.NEEDS_REVIEW;
    }

    Expense withFinding(Finding found) {
        return new Expense(claim, submitter, manager, found, decision, ledgerEntry);
    }

    Expense withDecision(Decision decided) {
        return new Expense(claim, submitter, manager, finding, decided, ledgerEntry);
    }

    Expense withLedgerEntry(long entry) {
        return new Expense(claim, submitter, manager, finding, decision, entry);
    }
}
