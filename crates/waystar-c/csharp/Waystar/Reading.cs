using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>What the content of a map's file does not say.</summary>
public sealed class Reading : IDisposable
{
    internal readonly waystar_reading Handle;

    public Reading() => Check(waystar_reading_new(out Handle));

    public void Dispose() => Handle.Dispose();

    Reading Set(ErrorKind code)
    {
        Check(code);
        return this;
    }

    public Reading Format(string? name) =>
        Set(waystar_reading_set_format(Handle, name));

    public Reading Header() =>
        Set(waystar_reading_skip_header(Handle));

    public Reading Threshold(double luminance) =>
        Set(waystar_reading_set_threshold(Handle, luminance));

    public Reading Layer(string name) =>
        Set(waystar_reading_add_layer(Handle, name));

    public Reading WallLayer(string name) =>
        Set(waystar_reading_add_wall_layer(Handle, name));

    public Reading Level(string name) =>
        Set(waystar_reading_set_level(Handle, name));
}
