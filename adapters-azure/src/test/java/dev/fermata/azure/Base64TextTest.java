package dev.fermata.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.testsupport.EdgeCaseGenerator;
import org.junit.jupiter.api.Test;

class Base64TextTest {
    @Test
    void generatedTextComesBackUnchangedOrIsRefused() {
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("base64");
        for (int i = 0; i < EdgeCaseGenerator.cases(500); i++) {
            String text = edgeCaseGenerator.text();
            if (!UTF_8.newEncoder().canEncode(text)) {
                assertThatThrownBy(() -> Base64Text.encode("queue", text)).isInstanceOf(MessageRefusedException.class);
                continue;
            }
            String encoded = Base64Text.encode("queue", text);
            assertThat(Base64Text.decode(encoded).payloads()).map(Payload::text).containsExactly(text);

            Decoded damaged = Base64Text.decode(edgeCaseGenerator.damage(encoded));
            assertThat(damaged.payloads()).hasSize(damaged.refusal().isPresent() ? 0 : 1);
            assertThat(damaged.payloads()).noneMatch(payload -> payload.text().contains("\uFFFD"));
        }
    }
}
