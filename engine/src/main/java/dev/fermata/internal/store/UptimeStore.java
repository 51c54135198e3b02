package dev.fermata.internal.store;

import com.google.common.collect.Range;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** When instances have run. Each has a row for every uninterrupted period in which it could reach the database. */
public interface UptimeStore {
    /**
     * A period as its instance last wrote it.
     *
     * @param serverStart when the database's server started, which shows a restart or a failover
     */
    record Period(UUID id, Instant until, Instant serverStart) {}

    /** Begins a period now. Periods that ended longer ago than {@code remembered} are merged into one. */
    Period begin(UUID id, Duration remembered);

    /** Extends a period to now. Empty if the server has restarted, or was restored to before the last write. */
    Optional<Period> extend(Period period);

    /** The periods that end at or after a time. The given one lasts until now, if it could be extended. */
    List<Range<Instant>> since(Transaction transaction, Instant time, @Nullable Period running);
}
