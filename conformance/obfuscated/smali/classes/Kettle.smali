.class public final Lo/c;
.super Lo/a;

.field public a:I

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Lo/a;-><init>()V
    return-void
.end method

.method public final a()I
    .registers 2
    const/16 v0, 2000
    return v0
.end method

# pour: an overload of watts, now that both are called a.
.method public final a(J)V
    .registers 4
    const/4 v0, 0
    iput v0, p0, Lo/c;->a:I
    return-void
.end method

# boil, without its unused parameter and with clamp inlined.
.method public final b(I)I
    .registers 3
    const/16 v0, 100
    invoke-static {p1, v0}, Ljava/lang/Math;->min(II)I
    move-result v0
    iput v0, p0, Lo/c;->a:I
    return v0
.end method

.method public final c()V
    .registers 3
    const-string v0, "minutes: "
    iget v1, p0, Lo/c;->a:I
    invoke-static {v0, v1}, Lo/d;->a(Ljava/lang/String;I)Ljava/lang/String;
    move-result-object v0
    sget-object v1, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v1, v0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method

# Labels.describe, moved here.
.method public static d(I)Ljava/lang/String;
    .registers 2
    const-string v0, "minutes: "
    invoke-static {v0, p0}, Lo/d;->a(Ljava/lang/String;I)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
