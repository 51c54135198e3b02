package dev.fermata.checks.architecture;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import com.tngtech.archunit.core.domain.InstanceofCheck;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;

/**
 * Finds methods that dispatch on one of our sealed types with {@code instanceof}. Java 17 cannot check such a chain, so
 * a new subtype would silently take its last branch.
 */
final class InstanceofChains extends ArchCondition<JavaCodeUnit> {
    /**
     * One or two tests usually ask a question, such as "is it this kind or that", which a new subtype answers with no.
     */
    private static final int CHAIN = 3;

    InstanceofChains() {
        super("not test for " + CHAIN + " or more subtypes of one sealed type");
    }

    @Override
    public void check(JavaCodeUnit method, ConditionEvents events) {
        SetMultimap<String, String> tested =
                MultimapBuilder.treeKeys().treeSetValues().build();
        for (InstanceofCheck check : method.getInstanceofChecks()) {
            JavaClass subtype = check.getRawType();
            for (JavaClass parent : subtype.getAllClassesSelfIsAssignableTo()) {
                if (!parent.equals(subtype)
                        && parent.isSealed()
                        && parent.getName().startsWith("dev.fermata.")) {
                    tested.put(parent.getSimpleName(), subtype.getSimpleName());
                }
            }
        }
        tested.asMap().forEach((parent, subtypes) -> {
            if (subtypes.size() >= CHAIN) {
                events.add(SimpleConditionEvent.violated(
                        method,
                        "%s tests a %s for %s. Use an abstract method, a visitor or a switch over an enum. %s"
                                .formatted(method.getFullName(), parent, subtypes, method.getSourceCodeLocation())));
            }
        });
    }
}
