package dev.fermata.internal.json;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Reads from bytecode what reflection does not tell: which field a constructor's parameter goes into, and which field a
 * getter returns. Guessing from the order would swap the accounts of {@code Transfer(String to, String from)}.
 */
final class ClassFile {
    private static final int ALOAD_0 = 0x2A;
    private static final int GETFIELD = 0xB4;
    private static final int PUTFIELD = 0xB5;
    private static final int INVOKESTATIC = 0xB8;
    private static final int CHECKCAST = 0xC0;

    /** A method's instructions, and the names of its parameters by slot if it was compiled with debug information. */
    private record Code(ByteBuffer instructions, Map<Integer, String> variables) {}

    private final Map<String, Code> methods = new HashMap<>();
    private final ByteBuffer bytes;
    private int[] constants = {};

    private ClassFile(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    /** Finds nothing if the class has no file, or its file has a newer format. */
    static ClassFile of(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (in != null) {
                ClassFile file = new ClassFile(in.readAllBytes());
                file.parse();
                return file;
            }
        } catch (IOException | RuntimeException unreadable) {
            // The caller falls back on what reflection knows.
        }
        return new ClassFile(new byte[0]);
    }

    /** The name that a parameter has in the source. */
    Optional<String> parameterName(Constructor<?> constructor, int index) {
        return code(constructor).map(code -> code.variables().get(slot(constructor, index)));
    }

    /** Finds {@code this.field = parameter}, also through one static call such as {@code List.copyOf}. */
    Optional<String> fieldAssigned(Constructor<?> constructor, int index) {
        int slot = slot(constructor, index);
        return code(constructor).map(Code::instructions).map(code -> {
            for (int start = 0; start < code.limit(); start++) {
                int at = at(code, start) == ALOAD_0 ? afterLoad(code, start + 1, slot) : -1;
                at = skip(code, skip(code, at, INVOKESTATIC), CHECKCAST);
                if (at(code, at) == PUTFIELD && at + 2 < code.limit()) {
                    return fieldName(code.getChar(at + 1));
                }
            }
            return null;
        });
    }

    /** Finds {@code return field}, also through one static call. */
    Optional<String> fieldReturned(Method getter) {
        return Optional.ofNullable(methods.get(getter.getName() + descriptor(getter.getReturnType())))
                .map(Code::instructions)
                .filter(code -> at(code, 0) == ALOAD_0 && at(code, 1) == GETFIELD)
                .filter(code -> skip(code, skip(code, 4, INVOKESTATIC), CHECKCAST) == code.limit() - 1)
                .map(code -> fieldName(code.getChar(2)));
    }

    private Optional<Code> code(Constructor<?> constructor) {
        return Optional.ofNullable(methods.get("<init>" + descriptor(void.class, constructor.getParameterTypes())));
    }

    private static String descriptor(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).toMethodDescriptorString();
    }

    private static int slot(Constructor<?> constructor, int index) {
        int slot = 1;
        for (int i = 0; i < index; i++) {
            Class<?> type = constructor.getParameterTypes()[i];
            slot += type == long.class || type == double.class ? 2 : 1;
        }
        return slot;
    }

    /** The position after an instruction that loads the slot, or -1 if another is there. */
    private static int afterLoad(ByteBuffer code, int position, int slot) {
        int opcode = at(code, position);
        if (opcode >= 0x15 && opcode <= 0x19 && at(code, position + 1) == slot) { // iload to aload
            return position + 2;
        }
        return opcode >= 0x1A && opcode <= 0x2D && (opcode - 0x1A) % 4 == slot // iload_0 to aload_3
                ? position + 1
                : -1;
    }

    private static int skip(ByteBuffer code, int position, int opcode) {
        return at(code, position) == opcode ? position + 3 : position;
    }

    private static int at(ByteBuffer code, int position) {
        return position >= 0 && position < code.limit() ? Byte.toUnsignedInt(code.get(position)) : -1;
    }

    /** Follows chapter 4 of the Java Virtual Machine Specification. */
    private void parse() {
        skip(8);
        constants = new int[bytes.getChar()];
        for (int i = 1; i < constants.length; i++) {
            int tag = bytes.get();
            constants[i] = bytes.position();
            skip(
                    switch (tag) {
                        case 1 -> 2 + bytes.getChar(constants[i]);
                        case 7, 8, 16, 19, 20 -> 2;
                        case 15 -> 3;
                        case 3, 4, 9, 10, 11, 12, 17, 18 -> 4;
                        case 5, 6 -> 8;
                        default -> throw new IllegalArgumentException("Unknown constant " + tag);
                    });
            i += tag == 5 || tag == 6 ? 1 : 0;
        }
        skip(6);
        skip(2 * bytes.getChar());
        parseMembers(); // The fields, which have no code.
        parseMembers();
    }

    private void parseMembers() {
        for (int left = bytes.getChar(); left > 0; left--) {
            skip(2);
            String signature = text(bytes.getChar()) + text(bytes.getChar());
            forAttribute("Code", () -> methods.put(signature, parseCode()));
        }
    }

    private Code parseCode() {
        skip(4);
        int length = bytes.getInt();
        Code code = new Code(bytes.slice(bytes.position(), length), new HashMap<>());
        skip(length);
        skip(8 * bytes.getChar());
        forAttribute("LocalVariableTable", () -> {
            for (int left = bytes.getChar(); left > 0; left--) {
                int entry = bytes.position();
                if (bytes.getChar(entry) == 0) {
                    code.variables().put((int) bytes.getChar(entry + 8), text(bytes.getChar(entry + 4)));
                }
                skip(10);
            }
        });
        return code;
    }

    private void forAttribute(String name, Runnable parser) {
        for (int left = bytes.getChar(); left > 0; left--) {
            boolean wanted = text(bytes.getChar()).equals(name);
            int end = bytes.getInt() + bytes.position();
            if (wanted) {
                parser.run();
            }
            bytes.position(end);
        }
    }

    private void skip(int count) {
        bytes.position(bytes.position() + count);
    }

    private String fieldName(int reference) {
        int nameAndType = bytes.getChar(constants[reference] + 2);
        return text(bytes.getChar(constants[nameAndType]));
    }

    private String text(int constant) {
        int start = constants[constant];
        return new String(bytes.array(), start + 2, bytes.getChar(start), StandardCharsets.UTF_8);
    }
}
