using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

/// <summary>Runs each public method of each class whose name ends in Tests. The argument is the checkout.</summary>
internal static class Program
{
    private static string root = "";

    internal static string PathOf(string path) => Path.Combine(root, path);

    internal static string Read(string path) => File.ReadAllText(PathOf(path));

    /// <summary>The files that record the releases, in order of their names.</summary>
    internal static string[] Released(string pattern) =>
        Directory.GetFiles(PathOf("bindings/csharp/tests/released"), pattern)
            .OrderBy(file => file, StringComparer.Ordinal).ToArray();

    private static int Main(string[] arguments)
    {
        root = arguments[0];
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                failed++;
                Console.WriteLine($"FAILED {test.DeclaringType}.{test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }
}
