package dev.fermata.internal.json;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Reflection helpers. */
final class Classes {
    private Classes() {}

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /** Whether its instances belong to an instance of another class, or to a method's variables. */
    static boolean isInner(Class<?> type) {
        return type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers());
    }

    /** The class and its superclasses, without the JDK's. */
    static Stream<Class<?>> hierarchy(Class<?> type) {
        return Stream.<Class<?>>iterate(type, each -> each != null && !isJdk(each), Class::getSuperclass);
    }

    /** The fields that make up its value. Compilers and agents put a dollar sign into the names of their own. */
    static List<Field> fields(Class<?> type) {
        return hierarchy(type)
                .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
                .filter(Classes::holdsValue)
                .toList();
    }

    static boolean holdsValue(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isSynthetic()
                && (!field.getName().contains("$") || field.getDeclaringClass().isRecord());
    }

    static boolean hasAnnotationNamed(AnnotatedElement element, String simpleName) {
        return Arrays.stream(element.getAnnotations())
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals(simpleName));
    }

    /** For messages. */
    static String name(Class<?> type) {
        return type.isAnonymousClass() || type.isHidden() ? "a lambda or an anonymous class" : type.getSimpleName();
    }
}
