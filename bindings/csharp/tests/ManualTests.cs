using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

internal static class ManualTests
{
    /// <summary>../test makes the Manual class from the C# blocks of the page, and then of each release's.</summary>
    public static void TheSnippetsPrintWhatThePageShows()
    {
        TextWriter console = Console.Out;
        var printed = new StringWriter();
        Console.SetOut(printed);
        try
        {
            Manual.Run();
        }
        finally
        {
            Console.SetOut(console);
        }
        string pages = Program.Read("docs/csharp.md") + string.Concat(Program.Released("*.md").Select(File.ReadAllText));
        MatchCollection shown = Regex.Matches(pages, "(?s)```text\n(.*?)```");
        Fixtures.Equal(string.Concat(shown.Select(block => block.Groups[1].Value)), printed.ToString());
    }
}
