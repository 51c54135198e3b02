package dev.fermata.internal.transition;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.json.JsonBinding;

/** Reads stored policies. A decision consults its policy several times, and a batch often has many that are alike. */
final class Policies {
    private static final int CHARACTERS_KEPT = 256 << 10;

    private static final Cache<String, Question.Policy> RECENT = CacheBuilder.newBuilder()
            .maximumWeight(CHARACTERS_KEPT)
            .<String, Question.Policy>weigher((text, policy) -> text.length())
            .build();

    private Policies() {}

    static Question.Policy read(String text) {
        Question.Policy policy = RECENT.getIfPresent(text);
        if (policy == null) {
            policy = JsonBinding.read(text, Question.Policy.class);
            RECENT.put(text, policy);
        }
        return policy;
    }
}
