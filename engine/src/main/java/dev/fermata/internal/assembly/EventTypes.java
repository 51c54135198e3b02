package dev.fermata.internal.assembly;

import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.internal.text.Text;
import java.util.Collection;
import java.util.Set;

/** The types of event that exist. A subscription to a misspelt one would stay silent for ever. */
final class EventTypes {
    private static final Set<String> ALL = Set.of(
            Event.EXECUTION_STARTED,
            Event.EXECUTION_STALLED,
            Event.EXECUTION_RETRIED,
            Event.EXECUTION_COMPLETED,
            Event.EXECUTION_FAILED,
            Event.EXECUTION_CANCELLED,
            Event.STEP_COMPLETED,
            Event.STEP_FAILED,
            Event.CONDITION_EVALUATED,
            Event.MESSAGE_QUEUED,
            Event.SUSPENSION_CREATED,
            Event.SUSPENSION_DECIDED,
            Event.SUSPENSION_EXPIRED,
            Event.SUSPENSION_CANCELLED);

    private EventTypes() {}

    static Set<String> checked(Collection<String> types) {
        for (String type : types) {
            if (!ALL.contains(type)) {
                throw new InvalidInputException(
                        "There is no event type " + Text.quote(type) + "." + Text.didYouMean(type, ALL));
            }
        }
        return Set.copyOf(types);
    }
}
