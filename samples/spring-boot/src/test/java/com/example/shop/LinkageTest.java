package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Boot replaces the versions of the libraries that Fermata was compiled with. A method that has gone, or has another
 * return type, would fail only when it is first called. An application needs no such test.
 */
class LinkageTest {
    private record Use(String owner, String name, String descriptor) {}

    private final Set<String> missing = new TreeSet<>();
    private int checked;

    @Test
    void everyMemberOfALibraryThatFermataUsesIsThere() throws IOException {
        for (Resource file :
                new PathMatchingResourcePatternResolver().getResources("classpath*:dev/fermata/**/*.class")) {
            ClassReader reader = new ClassReader(file.getContentAsByteArray());
            // Boot 4 never loads that one.
            if (!reader.getClassName().endsWith("Boot3FlywayGuard")) {
                reader.accept(usesIn(reader.getClassName()), ClassReader.SKIP_DEBUG);
            }
        }

        assertThat(checked).isGreaterThan(1_000);
        assertThat(missing).isEmpty();
    }

    private ClassVisitor usesIn(String user) {
        MethodVisitor code = new MethodVisitor(SpringAsmInfo.ASM_VERSION) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                check(user, new Use(owner, name, descriptor));
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                check(user, new Use(owner, name, descriptor));
            }

            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                for (Object argument : arguments) {
                    if (argument instanceof Handle target) {
                        check(user, new Use(target.getOwner(), target.getName(), target.getDesc()));
                    }
                }
            }
        };
        return new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String generic, String[] thrown) {
                return code;
            }
        };
    }

    private void check(String user, Use use) {
        if (use.owner().startsWith("java") || use.owner().startsWith("[")) {
            return;
        }
        checked++;
        try {
            Class<?> owner = Class.forName(
                    use.owner().replace('/', '.'), false, getClass().getClassLoader());
            if (!has(owner, use) && !has(Object.class, use)) {
                missing.add(user + ": " + use);
            }
        } catch (ClassNotFoundException e) {
            missing.add(user + ": " + use.owner());
        }
    }

    private static boolean has(Class<?> type, Use use) {
        if (use.name().equals("<init>")) {
            return Stream.of(type.getDeclaredConstructors()).anyMatch(one -> takes(one, void.class, use));
        }
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(use.name()) && takes(method, method.getReturnType(), use)) {
                return true;
            }
        }
        return Stream.of(type.getDeclaredFields())
                        .anyMatch(field -> field.getName().equals(use.name())
                                && field.getType().descriptorString().equals(use.descriptor()))
                || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .anyMatch(parent -> has(parent, use));
    }

    private static boolean takes(Executable member, Class<?> result, Use use) {
        return MethodType.methodType(result, List.of(member.getParameterTypes()))
                .descriptorString()
                .equals(use.descriptor());
    }
}
