package dev.fermata.internal.workflow.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fermata.execution.Failure;

/** Where an edge of the graph leads. Exits are stored with a suspension, so any node can follow them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({
    @JsonSubTypes.Type(Exit.To.class),
    @JsonSubTypes.Type(Exit.End.class),
    @JsonSubTypes.Type(Exit.Fail.class)
})
public sealed interface Exit {
    record To(String node) implements Exit {}

    record End(String outcome) implements Exit {}

    record Fail(Failure failure) implements Exit {}
}
