package dev.fermata.internal.execution.transition;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.time.Instant;
import java.util.List;

/** The periods in which no instance was running to accept a vote, oldest first. */
public record Downtime(List<Range<Instant>> gaps) {
    public static final Downtime NONE = new Downtime(List.of());

    /** The gaps between these periods of uptime, within two instants. */
    public static Downtime between(Instant from, Instant until, List<Range<Instant>> uptime) {
        RangeSet<Instant> gaps = TreeRangeSet.create(List.of(Range.closedOpen(from, until)));
        gaps.removeAll(uptime);
        return new Downtime(List.copyOf(gaps.asRanges()));
    }
}
