package dev.fermata.internal.execution.transition;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;

/** Caches parsed policies. A decision reads its policy several times, and many suspensions have the same one. */
final class PolicyCache {
    private static final int CHARACTERS_KEPT = 256 << 10;

    private static final Cache<String, Policy> RECENT = CacheBuilder.newBuilder()
            .maximumWeight(CHARACTERS_KEPT)
            .<String, Policy>weigher((text, policy) -> text.length())
            .build();

    private PolicyCache() {}

    static Policy read(String text) {
        Policy policy = RECENT.getIfPresent(text);
        if (policy == null) {
            policy = JsonBinding.read(text, Policy.class);
            RECENT.put(text, policy);
        }
        return policy;
    }
}
