package dev.fermata.samples.payouts;

import dev.fermata.execution.Progress;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The batch's state: the day that it pays for and, at the end, how its payouts fared. */
public record PayoutRun(LocalDate day, @Nullable Progress result) {
    PayoutRun withResult(Progress counts) {
        return new PayoutRun(day, counts);
    }
}
