package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.workflow.definition.NodeKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The two lists of node kinds that the compiler cannot check. */
class NodeKindsTest {
    @ParameterizedTest
    @EnumSource
    void theOpenApiDocumentListsIt(NodeKind kind) throws IOException {
        String yaml = Resources.toString(
                Resources.getResource("dev/fermata/server/openapi/workflows.yaml"), StandardCharsets.UTF_8);

        assertThat(yaml).containsPattern("enum: \\[[^]]*\\b" + EnumNames.of(kind) + "\\b");
    }

    @ParameterizedTest
    @EnumSource
    void theConsoleHasALabelForIt(NodeKind kind) {
        assertThat(text("console.graph.node." + EnumNames.of(kind)).toString()).isNotBlank();
    }
}
