using System;

namespace Waystar;

/// <summary>A column and a row, from the top left.</summary>
public record struct Cell(int X, int Y)
{
    public static implicit operator Cell((int X, int Y) cell) => new(cell.X, cell.Y);
}

/// <summary>A column, a row and a floor.</summary>
public record struct Voxel(int X, int Y, int Z)
{
    public static implicit operator Voxel((int X, int Y, int Z) voxel) => new(voxel.X, voxel.Y, voxel.Z);
}

/// <summary>A real point: among cells, where their centres are whole numbers, or in the world.</summary>
public record struct Point(double X, double Y)
{
    public static implicit operator Point((double X, double Y) point) => new(point.X, point.Y);
}

public enum Status { Found, Partial, Unreachable, Stopped }

public enum Diagonal { NoCorners, CutCorners, Always, Never }

public enum Charge { Enter, Mean }

public enum Hex { OddR, EvenR, OddQ, EvenQ }

public enum Wrap { X, Y, XY }

public enum Heading { North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest }

public enum ErrorKind
{
    InvalidInput = 1, OutOfBounds, Malformed, UnpricedTerrain, Unsupported, TooLarge, Overflow, Outdated, Io, OutOfMemory, Internal,
}

/// <summary>Bad input. The call has changed nothing.</summary>
public sealed class WaystarException : Exception
{
    internal WaystarException(ErrorKind kind, string message) : base(message) => Kind = kind;

    public ErrorKind Kind { get; }
}
