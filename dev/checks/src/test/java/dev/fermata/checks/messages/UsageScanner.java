package dev.fermata.checks.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CaseFormat;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.internal.web.page.PageFrame;
import dev.fermata.testsupport.Repository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Finds the uses of texts with the Java compiler, which knows each call's target and each enum's constants. */
final class UsageScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    /** The Java that the build makes of the templates. */
    static final List<Path> TEMPLATES =
            Repository.files(Repository.ROOT.resolve("server/target/generated-sources/jte"), ".java");

    private static final Set<String> TEXT_FACTORIES = Set.of(Localizable.class.getName(), PageFrame.class.getName());

    private final JavacTask task;
    private final Trees trees;
    private final List<Usage> usages = new ArrayList<>();

    private UsageScanner(JavacTask task) {
        this.task = task;
        this.trees = Trees.instance(task);
    }

    static List<Usage> scan(List<Path> sources) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            List<String> options = List.of("-proc:none", "-classpath", System.getProperty("java.class.path"));
            // Errors are ignored: a library that is missing from this class path does not hide a call.
            JavacTask task = (JavacTask) compiler.getTask(
                    null, files, error -> {}, options, null, files.getJavaFileObjectsFromPaths(sources));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            task.analyze();
            UsageScanner scanner = new UsageScanner(task);
            units.forEach(unit -> scanner.scan(unit, null));
            return scanner.usages;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        if (trees.getElement(pathOf(call)) instanceof ExecutableElement method
                && method.getSimpleName().contentEquals("text")
                && method.isVarArgs()
                && TEXT_FACTORIES.contains(method.getEnclosingElement().toString())) {
            List<? extends ExpressionTree> arguments = call.getArguments();
            usages.add(new Usage(
                    locationOf(call),
                    valuesOf(arguments.get(0)).toList(),
                    arguments.stream().skip(1).map(this::isNumber).toList()));
        }
        return super.visitMethodInvocation(call, null);
    }

    private Stream<String> valuesOf(ExpressionTree code) {
        if (code instanceof LiteralTree literal) {
            return Stream.of(String.valueOf(literal.getValue()));
        } else if (code instanceof ParenthesizedTree parenthesized) {
            return valuesOf(parenthesized.getExpression());
        } else if (code instanceof ConditionalExpressionTree choice) {
            return Stream.concat(valuesOf(choice.getTrueExpression()), valuesOf(choice.getFalseExpression()));
        } else if (code instanceof BinaryTree sum) {
            return valuesOf(sum.getLeftOperand())
                    .flatMap(left -> valuesOf(sum.getRightOperand()).map(right -> left + right));
        } else if (code instanceof MethodInvocationTree call && isEnumName(call)) {
            Element type = task.getTypes().asElement(typeOf(call.getArguments().get(0)));
            if (type.getKind() == ElementKind.ENUM) {
                return type.getEnclosedElements().stream()
                        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                        .map(constant -> CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, constant.toString()));
            }
        }
        return Stream.of(Usage.ANY);
    }

    private boolean isEnumName(MethodInvocationTree call) {
        return trees.getElement(pathOf(call)) instanceof ExecutableElement method
                && method.getSimpleName().contentEquals("of")
                && method.getEnclosingElement().toString().equals(EnumNames.class.getName());
    }

    private boolean isNumber(ExpressionTree argument) {
        TypeMirror number =
                task.getElements().getTypeElement("java.lang.Number").asType();
        return task.getTypes().isAssignable(typeOf(argument), number);
    }

    private TypeMirror typeOf(Tree expression) {
        return trees.getTypeMirror(pathOf(expression));
    }

    private TreePath pathOf(Tree descendant) {
        return TreePath.getPath(getCurrentPath(), descendant);
    }

    private String locationOf(Tree call) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long line = unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, call));
        return Path.of(unit.getSourceFile().toUri()).getFileName() + ":" + line;
    }
}
