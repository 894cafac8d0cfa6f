using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Gridwave;

/// <summary>Holds the package to the public members of each release, which are listed in released/.</summary>
internal static class SurfaceTests
{
    private const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static void ReleasedMembersAreKept()
    {
        string[] present = typeof(PathGrid).Assembly.GetExportedTypes().SelectMany(Lines)
            .OrderBy(line => line, StringComparer.Ordinal).ToArray();
        if (Environment.GetEnvironmentVariable("GRIDWAVE_FREEZE") is string file)
        {
            File.WriteAllLines(file, present);
        }
        string[] released = Program.Released("*.txt").SelectMany(File.ReadLines).ToArray();
        Fixtures.Equal(true, released.Length > 0);
        Fixtures.Equal("", string.Join("\n", released.Except(present)));
    }

    /// <summary>A property shows as its methods. Callers compile in a parameter's name and default.</summary>
    private static IEnumerable<string> Lines(Type type)
    {
        Type[] parents = type.GetInterfaces().Except(type.BaseType!.GetInterfaces()).Append(type.BaseType).ToArray();
        foreach (Type parent in parents)
        {
            yield return $"{type.Name} : {Name(parent)}";
        }
        foreach (FieldInfo field in type.GetFields(Declared))
        {
            string value = field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "";
            yield return $"{type.Name}.{field.Name}: {Name(field.FieldType)}{value}";
        }
        foreach (ConstructorInfo constructor in type.GetConstructors())
        {
            yield return $"{type.Name}({Parameters(constructor)})";
        }
        foreach (MethodInfo method in type.GetMethods(Declared))
        {
            string kind = method.IsStatic ? "static " : "";
            yield return $"{type.Name}.{method.Name}({Parameters(method)}): {kind}{Name(method.ReturnType)}";
        }
    }

    private static string Parameters(MethodBase method) => string.Join(", ", method.GetParameters().Select(parameter =>
        $"{Name(parameter.ParameterType)} {parameter.Name}"
        + (parameter.IsOptional ? $" = {parameter.DefaultValue ?? "default"}" : "")));

    private static string Name(Type type) => type.IsGenericType
        ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
        : type.Name;
}
