package dev.fermata.samples.expense;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Everything that a submitter enters. Who reviews it, and what they decide, are not theirs to fill in.
 *
 * @param amount in euros
 */
public record Claim(Kind kind, String description, BigDecimal amount) {
    private static final Pattern ONE_LINE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");
    private static final BigDecimal LARGEST = BigDecimal.valueOf(1_000_000);

    /** Over HTTP, a claim that is refused here answers 422 with the same message. */
    public Claim {
        require(kind != null, "kind must be travel, meals or equipment.");
        require(
                description != null
                        && !description.isBlank()
                        && ONE_LINE.matcher(description).matches(),
                "description must be one line of 1 to 200 characters.");
        require(
                amount != null && amount.signum() > 0 && amount.compareTo(LARGEST) <= 0,
                "amount must be above 0 and at most " + LARGEST + ".");
        require(amount.stripTrailingZeros().scale() <= 2, "amount must be in whole cents.");
    }

    boolean exceeds(int euros) {
        return amount.compareTo(BigDecimal.valueOf(euros)) > 0;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
