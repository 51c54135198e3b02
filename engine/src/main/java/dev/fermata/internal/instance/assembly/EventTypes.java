package dev.fermata.internal.instance.assembly;

import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.internal.text.Text;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** The types of event that exist. A subscription to a misspelt one would stay silent for ever. */
public final class EventTypes {
    private static final Set<String> ALL =
            Arrays.stream(Event.class.getFields()).map(EventTypes::valueOf).collect(Collectors.toUnmodifiableSet());

    private EventTypes() {}

    public static Set<String> checked(Collection<String> types) {
        for (String type : types) {
            if (!ALL.contains(type)) {
                throw new InvalidInputException(
                        "There is no event type " + Text.quote(type) + "." + Text.didYouMean(type, ALL));
            }
        }
        return Set.copyOf(types);
    }

    private static String valueOf(Field constant) {
        try {
            return (String) constant.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError("An interface's constants are public", e);
        }
    }
}
