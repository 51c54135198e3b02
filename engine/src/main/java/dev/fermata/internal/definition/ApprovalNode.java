package dev.fermata.internal.definition;

import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Suspends for a person. */
public record ApprovalNode<S>(
        String name,
        Function<S, String> title,
        Function<S, ?> payload,
        List<Function<S, Level>> levels,
        TimeoutBehavior onTimeout,
        @Nullable BiFunction<S, Decision, S> record,
        Question.Paths paths)
        implements Node<S> {

    /** Runs the user's functions, and leaves only data. */
    public Question question(S state) {
        String computedTitle = title.apply(state);
        return new Question(
                computedTitle == null || computedTitle.isBlank()
                        ? name
                        : Text.fit(computedTitle, Limits.TITLE_CHARACTERS),
                JsonText.withinLimits("The payload", JsonBinding.write(payload.apply(state))),
                new Question.Policy(
                        levels.stream().map(level -> level.apply(state)).toList(), onTimeout, paths));
    }

    @Override
    public S absorb(S state, String cue) {
        return record == null ? state : record.apply(state, JsonBinding.read(cue, Decision.class));
    }

    @Override
    public String kind() {
        return "approval";
    }

    @Override
    public Map<String, Exit> exits() {
        Exit timedOut = paths.timedOut();
        return timedOut == null
                ? Map.of("approved", paths.approved(), "rejected", paths.rejected())
                : Map.of("approved", paths.approved(), "rejected", paths.rejected(), "timedOut", timedOut);
    }
}
